//! The function that is being built, and its control flow.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::super::host::{Assets, BUFFER, Register};
use super::super::job::Exit;
use super::arithmetic::Number;
use super::calls::GcdTable;
use super::runs::{RunList, Test};
use super::tuples::Operand;
use crate::rule::{Expr, Rule, Slot};

/// The compiler has no code for this.
pub struct Unsupported;
pub type Emit<T = ()> = Result<T, Unsupported>;

/// Emits what is done for one item. It may be called several times, and it falls through.
pub type Body<'b, 'c, T> = &'b mut dyn FnMut(&mut Code<'c>, T) -> Emit;

pub const MEMORY: MemFlagsData = MemFlagsData::trusted();

pub struct Code<'c> {
    pub b: FunctionBuilder<'c>,
    pub rule: &'c Rule,
    pub assets: Assets,
    /// The expressions that are left to the interpreter, and the next one that should be.
    pub hosted: &'c [*const Expr],
    pub culprit: Option<*const Expr>,
    pub slots: Vec<Option<Operand>>,
    /// The fields of the state whose cell is being worked out.
    pub own: Vec<Value>,
    /// What the clauses in progress have worked out already.
    pub hoisted: Vec<(&'c Expr, Number)>,
    pub gcd_tables: Vec<GcdTable<'c>>,
    /// The variable of the innermost loop over a range.
    pub turning: Option<Slot>,
    /// Whether the loops in progress may be left early, so that their length is not their cost.
    pub may_stop: bool,
    /// How many times the code in hand is repeated by unrolling.
    pub copies: usize,
    /// Whether long constant loops are unrolled too, and all of a move's last conditions make its guard.
    pub unrolls: bool,
    /// Numbers up to this are worth a sieve.
    pub sieve_reach: i64,
    /// Where a sweep's long loops go, and for each that does the test of its turns.
    pub run_list: Option<RunList>,
    pub tests: Vec<Option<Test>>,
    /// The fields of the lost state that is being tried, if one is.
    pub target: Vec<Number>,
    pub fuel: Variable,
    pub bail: Block,
    host: Value,
    risks: usize,
    is_probing: bool,
    exits: Vec<(Block, Exit)>,
}

impl<'c> Code<'c> {
    pub fn new(mut b: FunctionBuilder<'c>, rule: &'c Rule, hosted: &'c [*const Expr]) -> Self {
        let (entry, bail, fuel) = (b.create_block(), b.create_block(), b.declare_var(I64));
        b.append_block_params_for_function_params(entry);
        b.switch_to_block(entry);
        let mut code = Self {
            host: b.block_params(entry)[0],
            b,
            rule,
            assets: Assets::default(),
            hosted,
            culprit: None,
            slots: vec![None; rule.slot_names.len()],
            own: Vec::new(),
            hoisted: Vec::new(),
            gcd_tables: Vec::new(),
            turning: None,
            may_stop: false,
            copies: 1,
            unrolls: false,
            sieve_reach: 1 << 22,
            run_list: None,
            tests: Vec::new(),
            target: Vec::new(),
            fuel,
            bail,
            risks: 0,
            is_probing: false,
            exits: vec![(bail, Exit::Bail)],
        };
        let full = code.read(Register::Fuel);
        code.b.def_var(fuel, full);
        code
    }

    /// The block that returns `exit`.
    pub fn exit(&mut self, exit: Exit) -> Block {
        let block = self.b.create_block();
        self.exits.push((block, exit));
        block
    }

    pub fn write_exits(&mut self) {
        for (block, exit) in std::mem::take(&mut self.exits) {
            self.b.set_cold_block(block);
            self.b.switch_to_block(block);
            let exit = self.word(exit as i64);
            self.leave(exit);
        }
        self.b.seal_all_blocks();
    }

    pub fn leave(&mut self, exit: Value) {
        let fuel = self.b.use_var(self.fuel);
        self.write(Register::Fuel, fuel);
        self.b.ins().return_(&[exit]);
    }

    /// Refuses a function that would take too long to compile.
    pub fn check_size(&self) -> Emit {
        let is_small = self.b.func.dfg.num_insts() < 20_000 && self.assets.buffers.len() < 128;
        if is_small { Ok(()) } else { Err(Unsupported) }
    }

    pub fn word(&mut self, word: i64) -> Value {
        self.b.ins().iconst(I64, word)
    }

    pub fn read(&mut self, register: Register) -> Value {
        self.b.ins().load(I64, MEMORY, self.host, 8 * register as i32)
    }

    /// Reads a register that does not change during a call, so the read may move out of loops.
    pub fn setting(&mut self, register: Register) -> Value {
        let flags = MEMORY.with_readonly().with_can_move();
        self.b.ins().load(I64, flags, self.host, 8 * register as i32)
    }

    pub fn write(&mut self, register: Register, value: Value) {
        self.b.ins().store(MEMORY, value, self.host, 8 * register as i32);
    }

    /// The address of item `index`, for items of `width` bytes.
    pub fn address(&mut self, base: Value, index: Value, width: usize) -> Value {
        let offset = self.b.ins().ishl_imm_u(index, i64::from(width.ilog2()));
        self.b.ins().iadd(base, offset)
    }

    pub fn load(&mut self, base: Value, index: Value, width: usize) -> Value {
        let address = self.address(base, index, width);
        match width {
            1 => self.b.ins().uload8(I64, MEMORY, address, 0),
            2 => self.b.ins().uload16(I64, MEMORY, address, 0),
            4 => self.b.ins().uload32(MEMORY, address, 0),
            _ => self.b.ins().load(I64, MEMORY, address, 0),
        }
    }

    pub fn store(&mut self, base: Value, index: Value, width: usize, value: Value) {
        let address = self.address(base, index, width);
        match width {
            1 => self.b.ins().istore8(MEMORY, value, address, 0),
            2 => self.b.ins().istore16(MEMORY, value, address, 0),
            4 => self.b.ins().istore32(MEMORY, value, address, 0),
            _ => self.b.ins().store(MEMORY, value, address, 0),
        };
    }

    /// The address of `words`, which live as long as the program.
    pub fn table(&mut self, mut words: Vec<i64>) -> Value {
        let address = words.as_mut_ptr() as i64;
        self.assets.buffers.push(words);
        self.word(address)
    }

    /// Room for one sequence. Rules have no recursion, so each place in the code needs only one.
    pub fn buffer(&mut self) -> Value {
        self.table(vec![0; BUFFER])
    }

    /// Calls a function of the host, and bails out if it failed.
    pub fn call(&mut self, function: super::super::host::Callback, args: [Value; 3]) -> Value {
        let mut signature = Signature::new(self.b.func.signature.call_conv);
        signature.params = vec![AbiParam::new(I64); 4];
        signature.returns.push(AbiParam::new(I64));
        let (signature, callee) =
            (self.b.import_signature(signature), self.word(function as usize as i64));
        let args = [self.host, args[0], args[1], args[2]];
        let call = self.b.ins().call_indirect(signature, callee, &args);
        let (result, failed) = (self.b.inst_results(call)[0], self.read(Register::Failed));
        self.bail_if(failed);
        result
    }

    pub fn variable(&mut self, first: Value) -> Variable {
        let variable = self.b.declare_var(self.b.func.dfg.value_type(first));
        self.b.def_var(variable, first);
        variable
    }

    pub fn counter(&mut self, first: i64) -> Variable {
        let first = self.word(first);
        self.variable(first)
    }

    pub fn assign(&mut self, variable: Variable, word: i64) {
        let word = self.word(word);
        self.b.def_var(variable, word);
    }

    /// Adds to a variable, and gives its new value.
    pub fn advance(&mut self, variable: Variable, step: i64) -> Value {
        let old = self.b.use_var(variable);
        let new = self.b.ins().iadd_imm_s(old, step);
        self.b.def_var(variable, new);
        new
    }

    pub fn test(&mut self, a: Value, relation: IntCC, b: i64) -> Value {
        self.b.ins().icmp_imm_s(relation, a, b)
    }

    pub fn cold_block(&mut self) -> Block {
        let block = self.b.create_block();
        self.b.set_cold_block(block);
        block
    }

    /// Falls into `block`.
    pub fn enter(&mut self, block: Block) {
        self.jump_then(block, block);
    }

    /// Jumps to `target`, and goes on writing at `next`.
    pub fn jump_then(&mut self, target: Block, next: Block) {
        self.b.ins().jump(target, &[]);
        self.b.switch_to_block(next);
    }

    /// Starts a block that a loop can come back to.
    pub fn label(&mut self) -> Block {
        let block = self.b.create_block();
        self.enter(block);
        block
    }

    pub fn jump_if(&mut self, condition: Value, target: Block) {
        let next = self.b.create_block();
        self.b.ins().brif(condition, target, &[], next, &[]);
        self.b.switch_to_block(next);
    }

    pub fn jump_unless(&mut self, condition: Value, target: Block) {
        let next = self.b.create_block();
        self.b.ins().brif(condition, next, &[], target, &[]);
        self.b.switch_to_block(next);
    }

    pub fn jump_when(&mut self, a: Value, relation: IntCC, b: Value, target: Block) {
        let condition = self.b.ins().icmp(relation, a, b);
        self.jump_if(condition, target);
    }

    /// Emits `rare` out of line. It gives the block to go on at, or `None` to come back.
    pub fn rarely(&mut self, condition: Value, rare: impl FnOnce(&mut Self) -> Option<Block>) {
        let (aside, next) = (self.cold_block(), self.b.create_block());
        self.b.ins().brif(condition, aside, &[], next, &[]);
        self.b.switch_to_block(aside);
        let target = rare(self).unwrap_or(next);
        self.jump_then(target, next);
    }

    /// Emits `arm` for a condition that holds, and again for one that does not.
    pub fn either(&mut self, condition: Value, arm: Body<'_, 'c, bool>) -> Emit {
        let (otherwise, done) = (self.b.create_block(), self.b.create_block());
        self.jump_unless(condition, otherwise);
        arm(self, true)?;
        self.jump_then(done, otherwise);
        arm(self, false)?;
        self.enter(done);
        Ok(())
    }

    /// Leaves the state to the interpreter.
    pub fn bail_if(&mut self, condition: Value) {
        self.risks += 1;
        self.jump_if(condition, self.bail);
    }

    /// Pays for `steps`, an unsigned number. A state that uses up the fuel goes to the
    /// interpreter, which watches the limits.
    pub fn charge(&mut self, steps: Value) {
        let fuel = self.b.use_var(self.fuel);
        self.jump_when(steps, IntCC::UnsignedGreaterThan, fuel, self.bail);
        let left = self.b.ins().isub(fuel, steps);
        self.b.def_var(self.fuel, left);
    }

    pub fn charge_fixed(&mut self, steps: i64) {
        let steps = self.word(steps);
        self.charge(steps);
    }

    /// Runs `emit` on code that is never reached. Gives its result if that code cannot fault.
    pub fn probe<T>(&mut self, emit: impl FnOnce(&mut Self) -> Emit<T>) -> Option<T> {
        if self.is_probing {
            return None;
        }
        let (dead, resume) = (self.b.create_block(), self.b.create_block());
        self.jump_then(resume, dead);
        let (risks, culprit) = (self.risks, self.culprit);
        self.is_probing = true;
        let result = emit(self).ok().filter(|_| self.risks == risks);
        (self.is_probing, self.risks, self.culprit) = (false, risks, culprit);
        self.jump_then(self.bail, resume);
        result
    }

    /// Emits `emit` as the inside of loops that may be left early, or not.
    pub fn stopping<T>(&mut self, may_stop: bool, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.may_stop, may_stop);
        let result = emit(self);
        self.may_stop = outer;
        result
    }
}
