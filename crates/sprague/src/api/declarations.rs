//! Writes the reports' declarations for Python and TypeScript, from their JSON Schema.

use std::collections::BTreeMap;
use std::{env, fs};

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::Body;
use super::questions::Report;

const NOTE: &str = "Generated from the Rust types: `SPRAGUE_DECLARE=1 cargo test declarations`.";
/// Python has no such report, or makes an array or a string of it.
const NOT_IN_PYTHON: [&str; 10] = [
    "Attempt",
    "Board",
    "Code",
    "Facts",
    "LostStates",
    "Method",
    "MoveList",
    "Run",
    "Table",
    "Turn",
];

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Python,
    TypeScript,
}

impl Target {
    fn pick<T>(self, python: T, typescript: T) -> T {
        if self == Self::Python { python } else { typescript }
    }

    /// The types that a value may have.
    fn kinds(self, schema: &Value) -> Vec<String> {
        if let Some(name) = named(schema) {
            return vec![name.to_owned()];
        }
        let words = items(&schema["enum"]).iter().chain(schema.get("const"));
        let words = words.map(|word| self.pick(format!("Literal[{word}]"), word.to_string()));
        let cases = cases(schema).iter().flat_map(|case| self.kinds(case));
        let kinds = Vec::from_iter(words.chain(cases));
        match &schema["type"] {
            _ if !kinds.is_empty() => kinds,
            Value::Array(names) => names.iter().map(|name| self.plain(name, schema)).collect(),
            name => vec![self.plain(name, schema)],
        }
    }

    fn plain(self, name: &Value, schema: &Value) -> String {
        let inner = |key: &str| match items(&schema["prefixItems"]) {
            [] => self.union([&schema[key]]),
            tuple => self.union(tuple),
        };
        let (python, typescript) = match name.as_str() {
            Some("array") => {
                let item = inner("items");
                return self.pick(format!("list[{item}]"), format!("Array<{item}>"));
            }
            Some("object") => {
                let item = inner("additionalProperties");
                return self.pick(format!("dict[str, {item}]"), format!("Record<string, {item}>"));
            }
            Some("string") => ("str", "string"),
            Some("boolean") => ("bool", "boolean"),
            Some("integer") => ("int", "bigint"),
            Some("number") => ("float", "number"),
            Some("null") => ("None", "null"),
            _ => ("object", "unknown"),
        };
        self.pick(python, typescript).to_owned()
    }

    fn union<'s>(self, schemas: impl IntoIterator<Item = &'s Value>) -> String {
        let mut kinds = Vec::from_iter(schemas.into_iter().flat_map(|schema| self.kinds(schema)));
        kinds.dedup();
        kinds.join(" | ").replace("] | Literal[", ", ")
    }

    fn field(self, key: &str, schemas: &[&Value], is_required: bool) -> String {
        let kind = self.union(schemas.iter().copied());
        match self {
            Self::Python => {
                let lacking = if is_required || kind.ends_with("None") { "" } else { " | None" };
                format!("    {}: {kind}{lacking}\n", if key == "from" { "from_" } else { key })
            }
            Self::TypeScript => {
                // `COUNTS` in `engine.js` keeps each `usize` a plain number.
                let kind = if schemas[0]["format"] == "uint" { "number" } else { &kind };
                format!("  {key}{}: {kind};\n", if is_required { "" } else { "?" })
            }
        }
    }

    fn declarations(self, root: &Value) -> String {
        let imports = "from __future__ import annotations\n\n\
            from typing import Literal, TypeAlias\n\nfrom ._report import Report\n\n";
        let mut aliases = self.pick(format!("# {NOTE}\n\n{imports}"), format!("// {NOTE}\n\n"));
        let mut classes = String::new();
        let answers = cases(root);
        for (name, schema) in root["$defs"].as_object().unwrap() {
            if self == Self::Python && NOT_IN_PYTHON.contains(&name.as_str()) {
                continue;
            }
            let mut keys = keys(schema);
            if keys.is_empty() {
                let kind = self.union([schema]);
                let python = format!("{name}: TypeAlias = {kind:?}\n").replace("\\\"", "'");
                aliases += &self.pick(python, format!("type {name} = {kind};\n"));
                continue;
            }
            if answers.iter().any(|answer| named(answer) == Some(name)) {
                keys.insert("warnings", (vec![&root["properties"]["warnings"]], false));
            }
            if keys.contains_key("warnings") || name == "Problem" {
                keys.insert("translations", (vec![&root["properties"]["translations"]], false));
            }
            let fields = keys.iter().map(|(key, (all, is_sure))| self.field(key, all, *is_sure));
            let fields = String::from_iter(fields);
            let about = schema["description"].as_str().unwrap().split(['.', ':']).next().unwrap();
            classes += &self.pick(
                format!("\n\nclass {name}(Report):\n    \"\"\"{about}.\"\"\"\n\n    __slots__ = ()\n{fields}"),
                format!("\n/** {about}. */\ninterface {name} {{\n{fields}}}\n"),
            );
        }
        aliases + &classes
    }
}

fn named(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

fn cases(schema: &Value) -> &[Value] {
    items(schema.get("oneOf").unwrap_or(&schema["anyOf"]))
}

/// An object's keys with those of any flattened enum, and whether each is always there.
fn keys(schema: &Value) -> BTreeMap<&str, (Vec<&Value>, bool)> {
    let mut found = BTreeMap::<&str, (Vec<&Value>, bool)>::new();
    let cases = Vec::from_iter(cases(schema).iter().map(keys));
    for (key, (schemas, _)) in cases.iter().flatten() {
        let entry = found.entry(key).or_default();
        entry.0.extend(schemas);
        entry.1 = cases.iter().all(|case| case.get(key).is_some_and(|&(_, is_sure)| is_sure));
    }
    for (key, value) in schema["properties"].as_object().into_iter().flatten() {
        found.insert(key, (vec![value], items(&schema["required"]).iter().any(|it| it == key)));
    }
    found
}

#[test]
fn declarations_are_up_to_date() {
    let generator = SchemaSettings::default().for_serialize().into_generator();
    let root = generator.into_root_schema_for::<Body<Report>>().to_value();
    for (target, path) in [
        (Target::Python, "../../python/sprague/_declared.py"),
        (Target::TypeScript, "../sprague-cli/web/page/reports.d.ts"),
    ] {
        let text = target.declarations(&root);
        if env::var_os("SPRAGUE_DECLARE").is_some() {
            fs::write(path, &text).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == text, "{path} is stale. {NOTE}");
    }
}
