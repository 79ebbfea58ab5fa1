//! A request's JSON object, read into options as the command line reads its arguments.

use std::fmt;

use serde::de::value::SeqDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::{Map, Value};

use crate::error::{Error, Result, shorten};
use crate::message::say;
use crate::text::listed;
use crate::typed;

/// The keys that have not been taken yet. Null is the same as no key.
pub(super) struct Keys {
    left: Map<String, Value>,
    known: Vec<&'static str>,
    /// How many of `known` have been looked for.
    sought: usize,
}

impl Keys {
    pub fn new(left: Map<String, Value>) -> Self {
        Self { left, known: Vec::with_capacity(16), sought: 0 }
    }

    pub fn has(&self, key: &str) -> bool {
        self.left.get(key).is_some_and(|value| !value.is_null())
    }

    /// One key's value, as it came.
    pub fn raw(&mut self, key: &'static str) -> Option<Value> {
        self.known.push(key);
        self.sought = self.known.len();
        self.left.remove(key).filter(|value| !value.is_null())
    }

    pub fn get<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>> {
        let read = |value| T::deserialize(Entry { key, value }).map_err(|fault| fault.at(key));
        self.raw(key).map(read).transpose()
    }

    /// A key that is no part of the question, and that its list of keys leaves out.
    pub fn aside<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>> {
        Self::new(self.left.remove_entry(key).into_iter().collect()).get(key)
    }

    /// A struct whose fields are keys.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        T::deserialize(self).map_err(|fault| fault.at(""))
    }

    /// The last such struct.
    pub fn finish<T: DeserializeOwned>(&mut self) -> Result<T> {
        let options = self.take()?;
        self.end().map(|()| options)
    }

    /// Refuses any key that is left, since a misspelt one would change the question in silence.
    pub fn end(&self) -> Result<()> {
        let unknown = |key| Error::input(say::unknown_key(shorten(key, 40), listed(&self.known)));
        self.left.keys().next().map_or(Ok(()), |key| Err(unknown(key)))
    }
}

pub(super) fn needed<T>(key: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::input(say::missing_key(key)))
}

impl<'de> Deserializer<'de> for &mut Keys {
    type Error = Fault;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        self.known.extend(fields);
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de> MapAccess<'de> for Keys {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        while let Some(&key) = self.known.get(self.sought) {
            self.sought += 1;
            match self.left.get(key) {
                Some(Value::Null) => drop(self.left.remove(key)),
                Some(_) => return seed.deserialize(key.into_deserializer()).map(Some),
                None => {}
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Read<V::Value> {
        let key = self.known[self.sought - 1];
        let value = self.left.remove(key).unwrap_or_default();
        Ok(seed.deserialize(Entry { key, value }).map_err(|fault| fault.at(key))?)
    }
}

/// One key's value. Any number may be text, and a list of one item is the same as that item.
struct Entry {
    key: &'static str,
    value: Value,
}

impl<'de> Deserializer<'de> for Entry {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let value = match self.value.as_array().map(Vec::as_slice) {
            Some([only]) => only,
            _ => &self.value,
        };
        visitor.visit_string(written(self.key, value)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let is_empty = self.value.as_array().is_some_and(Vec::is_empty);
        if is_empty { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let refusal = || Error::input(say::not_a_flag(self.key));
        visitor.visit_bool(self.value.as_bool().ok_or_else(refusal)?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let number = typed::number(&written(self.key, &self.value)?);
        visitor.visit_u64(number.map_err(|error| error.within(|why| say::in_key(self.key, why)))?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let items = if let Value::Array(items) = self.value { items } else { vec![self.value] };
        let texts = items.iter().map(|item| written(self.key, item)).collect::<Result<Vec<_>>>()?;
        visitor.visit_seq(SeqDeserializer::new(texts.into_iter()))
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// A value as it would be typed. A float is refused, since it may have lost digits on the way.
pub(super) fn written(key: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) if !number.is_f64() => Ok(number.to_string()),
        Value::Array(items) => {
            let items = items.iter().map(|item| written(key, item));
            Ok(format!("[{}]", items.collect::<Result<Vec<_>>>()?.join(", ")))
        }
        _ => Err(Error::input(say::not_text(key))),
    }
}

type Read<T> = Result<T, Fault>;

/// A choice is read without its key, which the message needs.
#[derive(Debug)]
pub(super) enum Fault {
    Choice(String, &'static [&'static str]),
    Other(Error),
}

impl Fault {
    fn at(self, key: &str) -> Error {
        match self {
            Self::Choice(word, words) => Error::input(say::not_a_choice(key, listed(words), word)),
            Self::Other(error) => error,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Error::input(cause).into()
    }

    fn unknown_variant(word: &str, words: &'static [&'static str]) -> Self {
        Self::Choice(shorten(word, 40), words)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Fault {}
