//! Changing one key of a TOML file without disturbing the rest, and writing values as a person would.

use scumble_shader::format_hex;
use toml_edit::{Array, InlineTable, Item, TableLike, Value};

/// What an item says, whatever its layout and the order of its keys.
pub fn meaning(item: &Item) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(","));
    match item.clone().into_value() {
        Ok(Value::InlineTable(table)) => {
            let mut pairs: Vec<String> =
                table.into_iter().map(|(key, value)| format!("{key:?}={}", meaning(&value.into()))).collect();
            pairs.sort();
            list(pairs)
        }
        Ok(Value::Array(items)) => list(items.into_iter().map(|item| meaning(&item.into())).collect()),
        Ok(Value::Float(float)) => float.value().to_string(),
        Ok(Value::Integer(integer)) => integer.value().to_string(),
        Ok(other) => format!("{:?}", (other.as_str(), other.as_bool())),
        Err(_) => String::new(),
    }
}

/// Sets or removes a key, keeping the comments round it.
pub fn put(table: &mut dyn TableLike, path: &[&str], mut item: Item) {
    let [key, deeper @ ..] = path else { return };
    if !deeper.is_empty() {
        if !table.contains_key(key) && !item.is_none() {
            let mut dotted = InlineTable::new();
            dotted.set_dotted(true);
            table.insert(key, dotted.into());
        }
        let Some(inner) = table.get_mut(key) else { return };
        if let Some(inner) = inner.as_table_like_mut() {
            put(inner, deeper, item);
        }
        // A key added to a table in braces would otherwise follow the space before the `}`.
        return inner.as_inline_table_mut().map_or((), InlineTable::fmt);
    }
    match table.get_mut(key) {
        _ if item.is_none() => _ = table.remove(key),
        Some(old) if old.is_value() && item.is_value() && !old.as_table_like().is_some_and(TableLike::is_dotted) => {
            if let Some((old, new)) = old.as_value().zip(item.as_value_mut()) {
                *new.decor_mut() = old.decor().clone();
            }
            *old = item;
        }
        _ => {
            let old = table.remove(key).and_then(|old| old.into_array_of_tables().ok());
            let new_first = item.as_array_of_tables_mut().and_then(|new| new.get_mut(0));
            if let Some((old, new)) = old.as_ref().and_then(|old| old.get(0)).zip(new_first) {
                *new.decor_mut() = old.decor().clone();
            }
            table.insert(key, item);
        }
    }
}

/// Sets a key, or with no value removes it.
pub fn put_value(table: &mut dyn TableLike, path: &[&str], value: Option<Value>) {
    put(table, path, value.map_or(Item::None, Item::from));
}

pub fn table<'a>(pairs: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    InlineTable::from_iter(pairs).into()
}

/// Leaves out the keys that have no value.
pub fn sparse<'a>(pairs: impl IntoIterator<Item = (&'a str, Option<Value>)>) -> InlineTable {
    pairs.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

pub fn unless_zero(number: f32) -> Option<Value> {
    (number != 0.0).then(|| float(number))
}

pub fn unless_off(is_on: bool) -> Option<Value> {
    is_on.then(|| true.into())
}

pub fn unless_empty<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Option<Value> {
    let items: Vec<Value> = items.into_iter().map(Into::into).collect();
    (!items.is_empty()).then(|| Value::from_iter(items))
}

/// An array with a line for each item, so that a change to one is one line of a diff.
pub fn lines(items: Vec<InlineTable>) -> Value {
    let mut array = Array::from_iter(items);
    array.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n    "));
    array.set_trailing_comma(!array.is_empty());
    array.set_trailing(if array.is_empty() { "" } else { "\n" });
    array.into()
}

pub fn lines_if_any(items: Vec<InlineTable>) -> Option<Value> {
    (!items.is_empty()).then(|| lines(items))
}

pub fn hex(color: [u8; 3]) -> Value {
    format_hex(&color.map(|byte| f64::from(byte) / 255.0)).into()
}

pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

/// With the fewest digits that read back as the same f32.
pub fn float(value: f32) -> Value {
    number(value.to_string().parse().unwrap_or_default())
}

pub fn floats<const N: usize>(values: [f32; N]) -> Value {
    values.into_iter().map(float).collect()
}
