//! Gives every name a spelling that is usual in the language, and that nothing else has.

use std::collections::BTreeMap;

use super::effects::{INPUT, MEMO, OUTPUT};
use super::tree::{Function, Program, Set};
use super::{Language, built_ins};

const CPP_WORDS: &str = "alignas alignof and and_eq asm assert auto bitand bitor bool break case \
    catch char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum errno explicit export extern false float for friend goto i386 if inline \
    int linux long mutable namespace new noexcept not not_eq nullptr offsetof operator or or_eq \
    private protected public register reinterpret_cast requires return short signed sizeof static \
    static_assert static_cast std stderr stdin stdout struct switch template this thread_local \
    throw true try typedef typeid typename typeof union unix unsigned using virtual void volatile \
    wchar_t while xor xor_eq alloca memo_count";
/// The C library's names, its macros, and what a vector's namespace would bring in.
const CPP_GLOBALS: &str = "abort abs access acos alarm asin atan atoi begin cbrt ceil clock close \
    cos cosh data daylight div drem empty end erase erf exit exp exp2 exp10 fabs finite floor fma \
    fmax fmin fmod forward free gamma get getchar hypot index j0 j1 jn labs link log log2 log10 \
    logb malloc max min modf move nan next open pause pipe pow prev printf putchar puts qsort \
    raise rand random read ref remainder remove rename rewind rint round scanf select signal sin \
    sinh size sleep sqrt swap sync system tan tanh time timezone trunc uint ulong ushort wait \
    write y0 y1 yn BIG_ENDIAN BUFSIZ BYTE_ORDER DOMAIN EOF FILE HUGE INFINITY LITTLE_ENDIAN \
    MAXFLOAT NAN NFDBITS NULL OVERFLOW SING UNDERFLOW WEOF WEXITED WNOHANG WSTOPPED";
const CPP_MACRO_STARTS: &str = "ADJ_ ATOMIC_ CHAR_ CLOCK CPU_ EXIT_ FD_ FILENAME_ FOPEN_ FP_ \
    HUGE_ INT_ INT8 INT16 INT32 INT64 LC_ LLONG_ LONG_ MATH_ MOD_ M_ PTHREAD_ RAND_ SCHED_ SEEK_ \
    SIZE_MAX STA_ TIME_ TMP_ UINT WCHAR_";
const PYTHON_WORDS: &str = "abs and as assert async await bin break class continue def del elif \
    else except finally for from global if import in int is lambda len list map max min next \
    nonlocal not or pass pow print raise range return sorted str tokens try tuple open while with yield";
const RUST_WORDS: &str = "abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";
const PASCAL_WORDS: &str = "abs absolute alias and array as asm assembler begin bitpacked boolean \
    break bsfqword case cdecl class const constref constructor continue copy cppclass cvar dec \
    default deprecated destructor dispinterface dispose div do downto else end except exit \
    experimental export exports external false far file finalization finally for forward function \
    generic goto high if implementation in inc inherited initialization inline input \
    int64 interface interrupt is label length library local longint max min mod \
    near new nil not object objpas of on operator or ord otherwise out output overload packed \
    pascal platform popcnt private procedure program property protected public published qword \
    raise record register repeat resourcestring result sarint64 self set setlength settextbuf shl shortint \
    shr smallint solution specialize static strict string system then threadvar to true try type \
    unit until uses var virtual while with write writeln xor";
/// What a student adds to a Pascal program to make it use files.
const PASCAL_FILE_WORDS: &str = "assign assignfile close closefile flush reset rewrite";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Constant,
    Global,
    Local,
}

#[derive(Clone)]
pub(super) struct Names {
    language: Language,
    variables: BTreeMap<String, String>,
    functions: BTreeMap<String, String>,
    reserved: Set,
    taken: Set,
}

impl Names {
    pub fn new(program: &Program, language: Language) -> Self {
        let words = match language {
            Language::Cpp => CPP_WORDS,
            Language::Python => PYTHON_WORDS,
            Language::Rust => RUST_WORDS,
            Language::Pascal => PASCAL_WORDS,
        };
        let added = PASCAL_FILE_WORDS.split(' ').filter(|_| language == Language::Pascal);
        let words = words.split(' ').chain(added).chain(built_ins::defined_in(language));
        let (variables, functions, reserved, taken) = Default::default();
        let mut names = Self { language, variables, functions, reserved, taken };
        names.reserved = words.map(|word| names.key(word)).collect();
        // From `main` backwards, so that the built-ins are the ones to give way.
        for function in program.functions.iter().rev() {
            let spelling = names.spell(&function.name, Role::Global);
            names.functions.insert(function.name.clone(), spelling);
        }
        for global in &program.globals {
            names.add(&global.name, if global.is_variable { Role::Global } else { Role::Constant });
        }
        if language == Language::Rust {
            names.add(INPUT, Role::Global);
            names.add(OUTPUT, Role::Global);
            names.add(MEMO, Role::Global);
        }
        names
    }

    /// These names and the function's own.
    pub fn inside(&self, function: &Function) -> Self {
        let mut names = self.clone();
        let bound = super::tree::statements(&function.body).into_iter().flat_map(|s| s.bound());
        let mut locals: Vec<_> = function.parameters.iter().chain(bound).collect();
        // The names that the translation made up are the ones to give way.
        locals.sort_by_key(|name| *name == "_" || name.contains('\''));
        for name in locals {
            if !names.variables.contains_key(name) {
                names.add(name, Role::Local);
            }
        }
        names
    }

    pub fn variable<'a>(&'a self, name: &'a str) -> &'a str {
        self.variables.get(name).map_or(name, String::as_str)
    }

    pub fn function(&self, name: &str) -> &str {
        &self.functions[name]
    }

    /// A local that only the translation has.
    pub fn fresh(&mut self, stem: &str) -> String {
        self.spell(stem, Role::Local)
    }

    fn add(&mut self, name: &str, role: Role) {
        let spelling = self.spell(name, role);
        self.variables.insert(name.to_owned(), spelling);
    }

    fn key(&self, spelling: &str) -> String {
        if self.language == Language::Pascal {
            spelling.to_lowercase()
        } else {
            spelling.to_owned()
        }
    }

    fn spell(&mut self, name: &str, role: Role) -> String {
        if name == "_" && self.language == Language::Python {
            return name.to_owned();
        }
        let stem = name.split('\'').next().unwrap_or(name).to_ascii_lowercase();
        let mut words: Vec<_> =
            stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        if words.first().is_none_or(|word| word.starts_with(|c: char| c.is_ascii_digit())) {
            words.insert(0, "i");
        }
        let mut spelling = self.join(&words, role);
        if self.language == Language::Cpp && role != Role::Local && is_in_cpp_library(&spelling) {
            words.insert(0, "the");
            spelling = self.join(&words, role);
        }
        let stem = spelling.clone();
        let is_keyword = self.reserved.contains(&self.key(&stem));
        for number in 2.. {
            if !self.reserved.contains(&self.key(&spelling))
                && self.taken.insert(self.key(&spelling))
            {
                break;
            }
            spelling = if is_keyword && number == 2 {
                format!("{stem}_")
            } else {
                format!("{stem}{}", number - usize::from(is_keyword))
            };
        }
        spelling
    }

    fn join(&self, words: &[&str], role: Role) -> String {
        if self.language == Language::Pascal {
            return words.iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        }
        if role == Role::Constant { words.join("_").to_uppercase() } else { words.join("_") }
    }
}

fn is_in_cpp_library(name: &str) -> bool {
    // The error numbers are one word each, and there are more on every system.
    let is_error_number = name.len() > 2
        && name.starts_with('E')
        && !name.contains('_')
        && !["EXCEPTION", "EARLY", "EVEN", "END"].iter().any(|word| name.starts_with(word));
    is_error_number
        || name.ends_with("_t")
        || CPP_GLOBALS.split(' ').any(|word| word == name)
        || CPP_MACRO_STARTS.split(' ').any(|start| name.starts_with(start))
}
