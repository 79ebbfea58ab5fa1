//! What a problem is called.

use super::{Layout, Order};
use crate::error::{Error, Result, shorten};
use crate::message::say;

/// The name for the layout. For Themis it is safe as the name of a file on any system.
pub(super) fn of(order: &Order, warnings: &mut Vec<String>) -> Result<String> {
    if order.name.is_some_and(|name| name.trim().is_empty()) {
        return Err(Error::input(say::empty_name()));
    }
    let is_short_name =
        |folder: &str| folder.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9'));
    if let (Layout::Kattis, Some(folder)) = (order.layout, order.folder)
        && !is_short_name(folder)
    {
        warnings.push(format!(
            "Kattis takes only the letters a to z and digits in a folder's name: rename `{}`",
            folder.escape_debug()
        ));
    }
    let input = order.game.files().filter(|_| order.layout == Layout::Themis).map(|files| files.0);
    let stem = input.as_deref().and_then(|input| input.strip_suffix(".INP"));
    let name = order.name.or(stem).or(order.folder).unwrap_or("GAME");
    match order.layout {
        Layout::Themis if let Some(cause) = unfit_for_file(name) => {
            let shown = shorten(&name.escape_debug().to_string(), 60);
            Err(Error::input(say::bad_name_for_themis(shown, cause))
                .with_help(say::name_spelling()))
        }
        _ => Ok(name.to_owned()),
    }
}

/// Themis runs on Windows, whose rules for names are the strictest.
fn unfit_for_file(name: &str) -> Option<String> {
    const LONGEST: usize = 100;
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_port = matches!(stem.as_bytes(), [b'C', b'O', b'M', digit] | [b'L', b'P', b'T', digit] if digit.is_ascii_digit());
    if let Some(mark) = name.chars().find(|&c| c.is_control() || "/\\:*?\"<>|".contains(c)) {
        Some(format!("it holds {mark:?}"))
    } else if name.is_empty() || name.starts_with(['.', ' ']) || name.ends_with(['.', ' ']) {
        Some("it starts or ends with a dot or a space".to_owned())
    } else if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) {
        Some("Windows keeps that name for a device".to_owned())
    } else if name.to_ascii_lowercase().ends_with(".cpp") {
        Some("its folder could take the place of a program".to_owned())
    } else {
        (name.len() > LONGEST).then(|| format!("it is longer than {LONGEST} bytes"))
    }
}
