//! YAML as a stream of events with spans, from the parser that serde's reader uses too.
//!
//! serde's reader hides positions and loads a whole file before any limit can apply. Asking its
//! own parser means that the two never disagree about what is well formed.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

use libyaml_rs as sys;

pub enum Event {
    Document,
    Scalar {
        value: String,
        style: Style,
    },
    Alias(String),
    List,
    Map,
    /// Of the innermost list or map.
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Quoted,
    /// Under a `|` or `>` line.
    Block,
}

pub struct Located {
    pub event: Event,
    pub anchor: Option<String>,
    pub span: Range<usize>,
}

/// Why a text is not YAML.
pub struct Malformed {
    pub problem: String,
    pub offset: usize,
    /// What was being read, and where that began.
    pub context: Option<(String, usize)>,
}

pub struct Events<'a> {
    /// Points to itself, so it never moves.
    parser: *mut sys::yaml_parser_t,
    text: PhantomData<&'a str>,
}

impl<'a> Events<'a> {
    pub fn new(text: &'a str) -> Self {
        let parser = Box::into_raw(Box::<sys::yaml_parser_t>::new_uninit()).cast();
        // SAFETY: `parser` is allocated, the first call initialises it, and `text` outlives it.
        unsafe {
            assert!(sys::yaml_parser_initialize(parser).ok, "out of memory");
            sys::yaml_parser_set_encoding(parser, sys::YAML_UTF8_ENCODING);
            sys::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        }
        Self {
            parser,
            text: PhantomData,
        }
    }

    /// The next event, or `None` at the end of the text.
    pub fn pull(&mut self) -> Result<Option<Located>, Malformed> {
        loop {
            let mut raw = MaybeUninit::uninit();
            // SAFETY: the parser is initialised; a call that succeeds fills `raw`, which is
            // copied before it is deleted, and one that fails leaves static C strings or null.
            let (kind, located) = unsafe {
                if sys::yaml_parser_parse(self.parser, raw.as_mut_ptr()).fail {
                    return Err(malformed(&*self.parser));
                }
                let raw = raw.assume_init_mut();
                let copied = (raw.type_, copy(raw));
                sys::yaml_event_delete(raw);
                copied
            };
            if located.is_some() || matches!(kind, sys::YAML_STREAM_END_EVENT | sys::YAML_NO_EVENT)
            {
                return Ok(located);
            }
        }
    }
}

impl Drop for Events<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` boxed and initialised the parser, and nothing else holds it.
        unsafe {
            sys::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser));
        }
    }
}

/// # Safety
/// `raw` was filled by the parser and has not been deleted.
unsafe fn copy(raw: &sys::yaml_event_t) -> Option<Located> {
    // SAFETY: `type_` says which member of the union is live, and the event owns its strings.
    let (event, anchor) = unsafe {
        match raw.type_ {
            sys::YAML_DOCUMENT_START_EVENT => (Event::Document, None),
            sys::YAML_ALIAS_EVENT => (Event::Alias(string(raw.data.alias.anchor.cast())?), None),
            sys::YAML_SCALAR_EVENT => {
                let scalar = &raw.data.scalar;
                let bytes = std::slice::from_raw_parts(scalar.value, scalar.length as usize);
                let value = String::from_utf8_lossy(bytes).into_owned();
                let style = match scalar.style {
                    sys::YAML_PLAIN_SCALAR_STYLE => Style::Plain,
                    sys::YAML_LITERAL_SCALAR_STYLE | sys::YAML_FOLDED_SCALAR_STYLE => Style::Block,
                    _ => Style::Quoted,
                };
                (Event::Scalar { value, style }, string(scalar.anchor.cast()))
            }
            sys::YAML_SEQUENCE_START_EVENT => {
                (Event::List, string(raw.data.sequence_start.anchor.cast()))
            }
            sys::YAML_MAPPING_START_EVENT => {
                (Event::Map, string(raw.data.mapping_start.anchor.cast()))
            }
            sys::YAML_SEQUENCE_END_EVENT | sys::YAML_MAPPING_END_EVENT => (Event::End, None),
            _ => return None,
        }
    };
    Some(Located {
        event,
        anchor,
        span: raw.start_mark.index as usize..raw.end_mark.index as usize,
    })
}

/// # Safety
/// The parser's last call failed.
unsafe fn malformed(parser: &sys::yaml_parser_t) -> Malformed {
    // SAFETY: after a failure, each is a static C string or null.
    let (problem, context) = unsafe { (string(parser.problem), string(parser.context)) };
    Malformed {
        problem: problem.unwrap_or_default(),
        offset: parser.problem_offset.max(parser.problem_mark.index) as usize,
        context: context.map(|context| (context, parser.context_mark.index as usize)),
    }
}

/// # Safety
/// `pointer` is null or a C string.
unsafe fn string(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })?;
    Some(text.to_string_lossy().into_owned())
}
