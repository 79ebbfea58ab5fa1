//! From a rule to machine code, with Cranelift.
//!
//! The code never reports a fault. Wherever the interpreter might, the code bails out instead.

mod arithmetic;
mod calls;
mod clauses;
mod code;
mod expression;
mod keys;
mod list;
mod lost;
mod mark;
mod mirror;
mod options;
mod pieces;
mod runs;
mod sequences;
mod tuples;
mod walks;

use cranelift_codegen::ir::AbiParam;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::host::Assets;
use super::job::{Job, States};
use crate::rule::{Expr, Rule};
use code::Code;
use runs::Test;

/// A function that takes the address of its host and returns an [`super::job::Exit`].
pub struct MachineCode {
    pub entry: *const u8,
    module: Option<JITModule>,
}

impl Drop for MachineCode {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: the code is only called through `entry`, which ends here.
            unsafe { module.free_memory() }
        }
    }
}

/// `None` if this machine cannot run generated code, or the rule is too large or too odd.
pub fn compile(rule: &Rule, job: &Job) -> Option<(MachineCode, Assets)> {
    const MOST_HOSTED: usize = 16;
    const MOST_NODES: usize = 4000;
    let moves = rule.moves.iter().flat_map(|each| each.clauses.iter().chain([&each.result]));
    if moves.chain(&rule.goal).chain(&rule.valid).map(|expr| expr.node_count()).sum::<usize>()
        > MOST_NODES
    {
        return None;
    }
    let in_pieces = (matches!(job, Job::Sweep(..)) && rule.is_short())
        .then(|| pieces::in_pieces(rule))
        .flatten();
    let rule = in_pieces.as_ref().unwrap_or(rule);
    let mut machine = MachineCode { entry: std::ptr::null(), module: new_module() };
    let (module, mut hosted) = (machine.module.as_mut()?, Vec::new());
    let (main, mut assets, tests) = loop {
        match define(module, rule, Function::Main(job), &hosted, Assets::default()) {
            Ok(defined) => break defined,
            Err(None) if let Job::Keys(states @ States { unrolls: true, .. }) = *job => {
                return compile(rule, &Job::Keys(States { unrolls: false, ..states }));
            }
            Err(None) if let Job::Keys(states @ States { fields: Some(_), .. }) = *job => {
                return compile(rule, &Job::Keys(States { fields: None, ..states }));
            }
            Err(culprit) => hosted.push(culprit.filter(|_| hosted.len() < MOST_HOSTED)?),
        }
    };
    let mut functions = vec![None; tests.len()];
    for (function, test) in functions.iter_mut().zip(&tests) {
        if let Some(test) = test {
            let (id, more, _) = define(module, rule, Function::Test(test), &[], assets).ok()?;
            (*function, assets) = (Some(id), more);
        }
    }
    module.finalize_definitions().ok()?;
    let address = |id| module.get_finalized_function(id);
    assets.tests = functions.into_iter().map(|id| id.map(address)).collect();
    machine.entry = address(main);
    Some((machine, assets))
}

enum Function<'f> {
    Main(&'f Job),
    Test(&'f Test),
}

/// A function, all that the module refers to so far, and the tests that its sites need.
type Defined = (FuncId, Assets, Vec<Option<Test>>);

/// A failure may name an expression that has no code.
fn define(
    module: &mut JITModule,
    rule: &Rule,
    function: Function,
    hosted: &[*const Expr],
    assets: Assets,
) -> Result<Defined, Option<*const Expr>> {
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    context.func.signature.params.push(AbiParam::new(I64));
    context.func.signature.returns.push(AbiParam::new(I64));
    let mut code = Code::new(FunctionBuilder::new(&mut context.func, &mut scratch), rule, hosted);
    code.assets = assets;
    let emitted = match function {
        Function::Main(Job::Sweep(format, sides)) => code.sweep(*format, sides),
        Function::Main(Job::Explore(format, fields)) => code.explore(*format, *fields),
        Function::Main(Job::List { has_small_fields }) => code.list(*has_small_fields),
        Function::Main(Job::Keys(states)) => code.keys(*states),
        Function::Test(test) => code.test_turn(test),
    };
    emitted.map_err(|_| code.culprit)?;
    code.write_exits();
    let Code { b: builder, assets, tests, .. } = code;
    builder.finalize(module.target_config());
    let id = module.declare_anonymous_function(&context.func.signature).map_err(|_| None)?;
    let defined = module.define_function(id, &mut context);
    debug_assert!(defined.is_ok(), "{defined:?}");
    defined.map(|()| (id, assets, tests)).map_err(|_| None)
}

fn new_module() -> Option<JITModule> {
    let mut flags = settings::builder();
    let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", "speed"),
        ("is_pic", "false"),
        ("enable_verifier", verifies),
        // Windows grows a stack one page at a time, so a large frame must touch each in turn.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).ok()?;
    }
    let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    let is_usual = isa.pointer_type() == I64 && cfg!(target_endian = "little");
    is_usual.then(|| JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())))
}
