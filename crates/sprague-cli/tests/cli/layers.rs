//! No crate has a cycle among its top-level modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Uses = BTreeMap<String, BTreeSet<String>>;

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The code of a file or a folder, without comments and without the modules that only tests build.
fn code_of(path: &Path) -> String {
    let root = if path.is_dir() { path.join("mod.rs") } else { path.with_extension("rs") };
    let text = fs::read_to_string(root).unwrap();
    let lines = text.lines().map(|line| line.split("//").next().unwrap());
    let (mut code, mut is_test) = (String::new(), false);
    for line in lines {
        match declared_module(line) {
            _ if is_test && line == "mod tests {" => break,
            Some(name) if !is_test => code += &code_of(&path.join(name)),
            _ => code += &format!("{line}\n"),
        }
        is_test = line == "#[cfg(test)]" || (is_test && line.starts_with("#["));
    }
    code
}

fn declared_module(line: &str) -> Option<&str> {
    line.split_once("mod ")?.1.strip_suffix(';').filter(|name| name.chars().all(is_in_word))
}

/// The first name of each path that starts with `crate::`.
fn names_from_root(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let list = rest.strip_prefix('{').map_or(rest, |list| list.split('}').next().unwrap());
        let paths = list.split(',').take(if rest.starts_with('{') { usize::MAX } else { 1 });
        names.extend(paths.filter_map(|path| path.trim().split(|c| !is_in_word(c)).next()));
    }
    names
}

fn uses_in(source: &Path) -> Uses {
    let text = fs::read_to_string(source.join("lib.rs")).unwrap();
    let exists =
        |name: &&str| source.join(name).is_dir() || source.join(format!("{name}.rs")).exists();
    let modules = BTreeSet::from_iter(text.lines().filter_map(declared_module));
    // A name that the root exports belongs to the module that it comes from.
    let mut owners = BTreeMap::from_iter(modules.iter().map(|&name| (name, name)));
    for (module, names) in
        text.split("pub use ").skip(1).filter_map(|item| item.split(';').next()?.split_once("::"))
    {
        owners.extend(names.split(|c| !is_in_word(c)).map(|name| (name, module)));
    }
    let uses_of = |module: &str| {
        let code = code_of(&source.join(module));
        let owner = |name| {
            owners
                .get(name)
                .unwrap_or_else(|| panic!("{module} uses the root's {name}"))
                .to_string()
        };
        let names = names_from_root(&code).into_iter().filter(|name| !name.is_empty());
        names.map(owner).filter(|used| used != module).collect()
    };
    modules.into_iter().filter(exists).map(|module| (module.to_owned(), uses_of(module))).collect()
}

/// The modules that are left after those that use no other are taken away, again and again.
fn in_cycles(mut uses: Uses) -> Uses {
    while let Some(leaf) =
        uses.keys().find(|&name| uses[name].iter().all(|used| !uses.contains_key(used)))
    {
        uses.remove(&leaf.clone());
    }
    uses
}

#[test]
fn modules_form_no_cycle() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for name in ["sprague", "sprague-cli", "sprague-py"] {
        let mut uses = uses_in(&crates.join(name).join("src"));
        assert_eq!(in_cycles(uses.clone()), Uses::new(), "{name}");
        // The reading sees enough to notice a cycle.
        let (user, used) =
            uses.iter().find_map(|(user, all)| Some((user.clone(), all.first()?.clone()))).unwrap();
        uses.get_mut(&used).unwrap().insert(user);
        assert!(in_cycles(uses).contains_key(&used), "{name}");
    }
}
