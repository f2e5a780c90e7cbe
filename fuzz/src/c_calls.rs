//! Sequences of C calls that keep the header's contract, with any arguments, null handles and any order of freeing.

use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use crate::capi::batch::*;
use crate::capi::bibliography::*;
use crate::capi::extractor::*;
use crate::capi::index::*;
use crate::capi::model::*;
use crate::capi::parser::*;
use crate::capi::record::shoshi_record;
use crate::capi::reference::{SHOSHI_WHOLE, shoshi_box, shoshi_reference};
use crate::capi::span::{shoshi_label_name, shoshi_span};
use crate::capi::status::*;

use crate::checks;
use crate::fixtures::{CITED, DICTIONARY, PAGE, REFERENCES};

/// An index, a model, its dictionary, a folder and a file that does not exist.
const PATHS: [&str; 5] = [
    concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/link/fixtures/version-1.idx\0"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/stored/crf-1.model\0"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/stored/words-1.dict\0"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/seeds\0"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/書誌がない\0"),
];
/// Longer sequences reach no new state, and slow every run down.
const MOST_CALLS: usize = 48;
const SMALL_MODEL: &[u8] = include_bytes!("../../tests/data/stored/crf-1.model");

#[derive(Default)]
struct Handles {
    /// Stands in for `model` until that is first freed.
    lent: Option<&'static shoshi_model>,
    model: Option<Box<shoshi_model>>,
    parser: Option<Box<shoshi_parser>>,
    bibliography: Option<Box<shoshi_bibliography>>,
    extractor: Option<Box<shoshi_extractor>>,
    index: Option<Box<shoshi_index>>,
}

/// The input, as the choices of a program. It gives zeros once it runs out.
struct Choices<'a>(&'a [u8]);

impl<'a> Choices<'a> {
    fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count.min(self.0.len())).unwrap()
    }

    fn number(&mut self) -> usize {
        self.bytes(1).first().map_or(0, |&byte| byte.into())
    }

    /// Mostly valid.
    fn flags(&mut self, valid: u32) -> u32 {
        let flags = self.number() as u32;
        if flags < 224 { flags & valid } else { flags % 32 }
    }

    /// Mostly the path at `fitting`.
    fn path(&mut self, fitting: usize) -> *const c_char {
        let choice = self.number().checked_sub(192).map_or(fitting, |choice| choice % 8);
        PATHS.get(choice).map_or(null(), |path| path.as_ptr().cast())
    }

    fn text(&mut self) -> &'a [u8] {
        match self.number() {
            length @ ..128 => self.bytes(length),
            line @ 128..192 => REFERENCES.lines().cycle().nth(line).unwrap().as_bytes(),
            192..224 => CITED.as_bytes(),
            224..252 => PAGE,
            _ => &[b'('; 20_000],
        }
    }

    fn rectangle(&mut self) -> Option<shoshi_box> {
        let is_given = self.number() % 2 == 1;
        let mut side = || match self.number() {
            wild @ 250.. => [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e-40, -1.0][wild - 250],
            side => side as f32,
        };
        is_given.then(|| shoshi_box { left: side(), top: side(), right: side(), bottom: side() })
    }
}

/// Takes the handle that `open` writes.
fn created<T>(open: impl FnOnce(Option<&mut MaybeUninit<*mut T>>) -> u32) -> Option<Box<T>> {
    let mut out = MaybeUninit::uninit();
    let status = open(Some(&mut out));
    // SAFETY: every call writes its result, and a handle is a box.
    let handle = unsafe { (!out.assume_init().is_null()).then(|| Box::from_raw(out.assume_init())) };
    assert_eq!(handle.is_some(), status == SHOSHI_OK);
    handle
}

pub fn run(input: &[u8]) {
    // Opening checks megabytes, so the runs share one default model.
    static DEFAULT: LazyLock<Box<shoshi_model>> = LazyLock::new(|| created(|out| shoshi_model_default(out)).unwrap());
    let (mut handles, mut choices) = (Handles { lent: Some(&DEFAULT), ..Handles::default() }, Choices(input));
    for _ in 0..MOST_CALLS {
        if choices.0.is_empty() {
            break;
        }
        // SAFETY: each pointer is null or valid, and each length is that of its array.
        let status = unsafe {
            match choices.number() % 4 {
                0 => open_or_free(&mut handles, &mut choices),
                1 => parse(handles.parser.as_deref_mut(), &mut choices),
                2 => use_bibliography(&mut handles, &mut choices),
                _ => extract(&mut handles, &mut choices),
            }
        };
        assert!(status < SHOSHI_ERROR_INTERNAL);
        let messages = [
            shoshi_version(),
            shoshi_status_message(status),
            shoshi_parser_error(handles.parser.as_deref()),
            shoshi_bibliography_error(handles.bibliography.as_deref()),
            shoshi_extractor_error(handles.extractor.as_deref()),
        ];
        // SAFETY: messages end in NUL.
        messages.into_iter().for_each(|message| _ = unsafe { string(message) });
        checks::probability(shoshi_parser_confidence(handles.parser.as_deref()));
        assert_eq!(shoshi_index_count(handles.index.as_deref()) > 0, handles.index.is_some());
    }
}

unsafe fn string<'a>(start: *const c_char) -> &'a str {
    unsafe { CStr::from_ptr(start) }.to_str().unwrap()
}

unsafe fn open_or_free(handles: &mut Handles, choices: &mut Choices<'_>) -> u32 {
    let (model, mut message) = (handles.model.as_deref().or(handles.lent), vec![0; choices.number()]);
    let (capacity, message) = (message.len(), message.as_mut_ptr());
    match choices.number() % 19 {
        0 | 1 => handles.parser = created(|out| shoshi_parser_new(model, out)),
        2 | 3 => {
            // A high limit takes megabytes of buffers, so it is rare.
            let limit = choices.number() * [4, 1100, usize::MAX / 255][choices.number().saturating_sub(253)];
            let flags = choices.flags(SHOSHI_CONFIDENCE);
            handles.parser = created(|out| shoshi_parser_with_limit(model, limit, flags, out));
        }
        4 | 5 => handles.bibliography = created(|out| shoshi_bibliography_new(model, out)),
        6 | 7 => handles.extractor = created(|out| shoshi_extractor_new(model, out)),
        8 | 9 => {
            let (flags, path) = (choices.flags(SHOSHI_COPY), choices.path(0));
            handles.index = created(|out| unsafe { shoshi_index_open(path, flags, out, message, capacity) });
        }
        10 => {
            let (length, flags) = (SMALL_MODEL.len() - choices.number() / 200, choices.flags(SHOSHI_COPY));
            let (file, words) = (SMALL_MODEL.as_ptr().cast(), DICTIONARY.as_ptr().cast());
            handles.model = created(|out| unsafe {
                shoshi_model_from_memory(file, length, words, DICTIONARY.len(), flags, out, message, capacity)
            });
        }
        11 => {
            handles.lent = None;
            shoshi_model_free(handles.model.take());
        }
        12 => shoshi_parser_free(handles.parser.take()),
        13 => shoshi_bibliography_free(handles.bibliography.take()),
        14 => shoshi_extractor_free(handles.extractor.take()),
        15 => shoshi_index_free(handles.index.take()),
        16 => {
            let (file, words) = (choices.path(1), choices.path(2));
            handles.model = created(|out| unsafe { shoshi_model_open(file, words, out) });
        }
        17 => {
            let (file, words, flags) = (choices.path(1), choices.path(2), choices.flags(SHOSHI_COPY));
            handles.model =
                created(|out| unsafe { shoshi_model_open_with(file, words, flags, out, message, capacity) });
        }
        _ => {
            let name = shoshi_label_name(choices.number() as u32);
            assert!(name.is_null() || !unsafe { string(name) }.is_empty());
        }
    }
    // However short its buffer, a message is whole characters and ends in NUL.
    if capacity > 0 {
        unsafe { string(message) };
    }
    SHOSHI_OK
}

unsafe fn check_spans(spans: *const shoshi_span, count: usize, length: usize) {
    let mut end = 0;
    for span in (0..count).map(|index| unsafe { &*spans.add(index) }) {
        assert!(end <= span.start && span.start < span.end && span.end as usize <= length);
        end = span.end;
    }
}

unsafe fn parse(parser: Option<&mut shoshi_parser>, choices: &mut Choices<'_>) -> u32 {
    let (text, mut flags) = (choices.text(), choices.flags(SHOSHI_CONFIDENCE));
    let mut utf16: Vec<u16> = String::from_utf8_lossy(text).encode_utf16().collect();
    let mut utf32: Vec<u32> = String::from_utf8_lossy(text).chars().map(u32::from).collect();
    // A code unit that may be half a surrogate pair.
    let unit = (choices.number() << 8) as u16;
    utf16.insert(choices.number().min(utf16.len()), unit);
    utf32.push(unit.into());
    let (encoding, is_batch) = (choices.number() % 3, choices.number() % 2 == 1);
    let (start, length): (*const c_void, _) = [
        (text.as_ptr().cast(), text.len()),
        (utf16.as_ptr().cast(), utf16.len()),
        (utf32.as_ptr().cast(), utf32.len()),
    ][encoding];
    let (mut spans, mut count) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let (out, size) = (Some(&mut spans), Some(&mut count));
    if is_batch {
        flags = flags & !(SHOSHI_UTF16 | SHOSHI_UTF32) | [0, SHOSHI_UTF16, SHOSHI_UTF32][encoding];
        let first = choices.number().min(length);
        let (lengths, mut results) = ([first as u32, 0, (length - first) as u32], MaybeUninit::uninit());
        unsafe {
            let status =
                shoshi_parser_parse_batch(parser, start, lengths.as_ptr(), 3, flags, Some(&mut results), out, size);
            for index in (0..3).filter(|_| status == SHOSHI_OK) {
                let result = &*results.assume_init().add(index);
                assert!((result.first_span + result.span_count) as usize <= count.assume_init());
                let first = spans.assume_init().add(result.first_span as usize);
                check_spans(first, result.span_count as usize, lengths[index] as usize);
            }
            return status;
        }
    }
    let start = if choices.number() == 255 { null() } else { start };
    unsafe {
        let status = match encoding {
            0 => shoshi_parser_parse(parser, start.cast(), length, flags, out, size),
            1 => shoshi_parser_parse_utf16(parser, start.cast(), length, flags, out, size),
            _ => shoshi_parser_parse_utf32(parser, start.cast(), length, flags, out, size),
        };
        check_spans(spans.assume_init(), count.assume_init(), length);
        status
    }
}

unsafe fn use_bibliography(handles: &mut Handles, choices: &mut Choices<'_>) -> u32 {
    let count = shoshi_bibliography_count(handles.bibliography.as_deref());
    let mut list = handles.bibliography.as_deref_mut();
    match choices.number() % 8 {
        ..3 => {
            let text = choices.text();
            unsafe { shoshi_bibliography_add(list, text.as_ptr().cast(), text.len(), choices.flags(SHOSHI_CONFIDENCE)) }
        }
        3 | 4 => unsafe {
            let (mut out, index) = (MaybeUninit::uninit(), choices.number() % (count + 1));
            let status = shoshi_bibliography_get(list, index, Some(&mut out));
            assert_eq!(out.assume_init().as_ref().inspect(|found| read_reference(found)).is_some(), index < count);
            status
        },
        5 => unsafe {
            let (mut text, mut length) = (MaybeUninit::uninit(), MaybeUninit::uninit());
            let (format, flags) = (choices.number() as u32 % 9, choices.flags(SHOSHI_CORRECTED));
            let status =
                shoshi_bibliography_export(list.as_deref_mut(), format, flags, Some(&mut text), Some(&mut length));
            let exported = (status == SHOSHI_OK).then(|| string(text.assume_init()).to_owned());
            assert_eq!(exported.as_ref().map_or(0, String::len), length.assume_init());
            write(list, format, flags, exported, choices.number())
        },
        6 => shoshi_bibliography_link(list, handles.index.as_deref(), [0.5, 0.0, 2.0, f32::NAN][choices.number() % 4]),
        _ => shoshi_bibliography_clear(list),
    }
}

/// Follows every kind of pointer that a reference holds.
unsafe fn read_reference(reference: &shoshi_reference) {
    let read_record = |record: &shoshi_record| unsafe {
        assert!(!string(record.kind).is_empty());
        [record.title, record.container, record.year_suffix, record.note].into_iter().for_each(|text| _ = string(text));
        for names in [record.authors, record.editors, record.translators] {
            (0..names.count).for_each(|index| _ = string((*names.items.add(index)).family));
        }
    };
    unsafe {
        assert_eq!(*reference.text.add(reference.length), 0);
        assert!(reference.error.is_null() || !string(reference.error).is_empty());
        check_spans(reference.spans, reference.span_count, reference.length);
        for place in (0..reference.place_count).map(|index| &*reference.places.add(index)) {
            assert!(place.span == SHOSHI_WHOLE || (place.span as usize) < reference.span_count);
        }
        reference.record.as_ref().map(read_record);
        if let Some(found) = reference.r#match.as_ref() {
            assert!(!string(found.id).is_empty());
            read_record(&*found.record);
        }
    }
}

/// A stream gets what was exported, unless it is null or has too little room.
unsafe fn write(
    list: Option<&mut shoshi_bibliography>,
    format: u32,
    flags: u32,
    exported: Option<String>,
    choice: usize,
) -> u32 {
    let length = exported.as_ref().map_or(0, String::len);
    let mut room = vec![0_u8; if choice < 224 { length + 1 } else { length / 2 + 1 }];
    unsafe {
        let is_null = choice == 255;
        let stream =
            if is_null { null_mut() } else { libc::fmemopen(room.as_mut_ptr().cast(), room.len(), c"w".as_ptr()) };
        let status = shoshi_bibliography_write(list, format, flags, stream);
        if !is_null {
            libc::fclose(stream);
        }
        match exported {
            Some(text) if !is_null && room.len() > length => {
                assert!(status == SHOSHI_OK && room.starts_with(text.as_bytes()))
            }
            _ => assert_ne!(status, SHOSHI_OK),
        }
        status
    }
}

unsafe fn extract(handles: &mut Handles, choices: &mut Choices<'_>) -> u32 {
    let (extractor, call) = (handles.extractor.as_deref_mut(), choices.number() % 10);
    let (text, rectangle) = if call < 6 { (choices.text(), choices.rectangle()) } else { (&[][..], None) };
    match call {
        ..3 => unsafe { shoshi_extractor_add_line(extractor, text.as_ptr().cast(), text.len(), rectangle.as_ref()) },
        3 | 4 => unsafe { shoshi_extractor_add_word(extractor, text.as_ptr().cast(), text.len(), rectangle.as_ref()) },
        5 => unsafe { shoshi_extractor_read(extractor, text.as_ptr().cast(), text.len()) },
        6 => shoshi_extractor_end_line(extractor),
        7 => shoshi_extractor_end_page(extractor),
        8 => shoshi_extractor_finish(extractor),
        _ => shoshi_extractor_take(extractor, handles.bibliography.as_deref_mut()),
    }
}
