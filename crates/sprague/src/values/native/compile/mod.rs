//! From a rule to machine code, with Cranelift.
//!
//! The code never reports a fault. Wherever the interpreter might, the code bails out instead.

mod arithmetic;
mod calls;
mod clauses;
mod code;
mod expression;
mod list;
mod mark;
mod mirror;
mod options;
mod sequences;
mod tuples;
mod walks;

use cranelift_codegen::ir::AbiParam;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::host::Assets;
use super::job::Job;
use crate::rule::Rule;
use code::Code;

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
    let mut machine = MachineCode { entry: std::ptr::null(), module: new_module() };
    let (module, mut hosted) = (machine.module.as_mut()?, Vec::new());
    while hosted.len() <= MOST_HOSTED {
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        context.func.signature.params.push(AbiParam::new(I64));
        context.func.signature.returns.push(AbiParam::new(I64));
        let mut code =
            Code::new(FunctionBuilder::new(&mut context.func, &mut scratch), rule, &hosted);
        let emitted = match job {
            Job::Sweep(format, sides) => code.sweep(*format, sides),
            Job::Explore(format, fields) => code.explore(*format, *fields),
            Job::List { has_small_fields } => code.list(*has_small_fields),
        };
        if emitted.is_err() {
            let culprit = code.culprit?;
            hosted.push(culprit);
            continue;
        }
        code.write_exits();
        let Code { b: builder, assets, .. } = code;
        builder.finalize(module.target_config());
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok()?;
        module.finalize_definitions().ok()?;
        machine.entry = module.get_finalized_function(id);
        return Some((machine, assets));
    }
    None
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
