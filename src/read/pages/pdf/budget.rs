//! Expands streams, and counts all the work that a file asks for, so that a small file cannot ask for much.

use std::borrow::Cow;

use hayro_syntax::Filter;
use hayro_syntax::object::{Array, Dict, FromBytes, Stream};
use memchr::memmem;
use weezl::BitOrder;
use zlib_rs::{Inflate, InflateFlush, Status};

use crate::{Error, Result};

/// In bytes, when expanded.
const LARGEST_STREAM: usize = 64 << 20;
/// Any file may ask for this much work, counted in bytes of expanded streams, and for more by its size.
const LEAST_WORK: usize = 128 << 20;
const WORK_FOR_A_BYTE: usize = 50;
/// No deflated byte stands for more than this many.
const DEFLATE_RATIO: usize = 1032;

pub struct Budget {
    allowed: usize,
    spent: usize,
    inflater: Inflate,
}

/// A stream's data, or as much as could be expanded.
#[derive(Default)]
pub struct Expanded<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub is_whole: bool,
}

impl Budget {
    pub fn for_file(length: usize) -> Self {
        let allowed = length.saturating_mul(WORK_FOR_A_BYTE).saturating_add(LEAST_WORK);
        Self { allowed, spent: 0, inflater: Inflate::new(false, 15) }
    }

    /// Counts work that takes about as long as reading so many bytes of a page's drawing.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        match self.spent <= self.allowed {
            true => Ok(()),
            false => Err(Error::Limit { what: "all that the PDF draws", limit: self.allowed >> 20, unit: "MiB" }),
        }
    }

    pub fn expand<'a>(&mut self, stream: &Stream<'a>) -> Result<Expanded<'a>> {
        let mut expanded = Expanded { bytes: stream.raw_data(), is_whole: true };
        self.spend(expanded.bytes.len())?;
        let parameters = stream.dict().get::<Dict<'_>>("DecodeParms").or_else(|| {
            stream.dict().get::<Array<'_>>("DecodeParms").and_then(|each| each.filter_iter::<Dict<'_>>().last())
        });
        let parameter = |key: &str| parameters.as_ref().and_then(|parameters| parameters.get::<u8>(key));
        for filter in stream.filters() {
            let (packed, mut bytes) = (&*expanded.bytes, Vec::new());
            expanded.is_whole &= match filter {
                Filter::Crypt => continue,
                Filter::FlateDecode => self.inflate(packed, &mut bytes),
                Filter::LzwDecode => unpack_lzw(packed, parameter("EarlyChange") != Some(0), &mut bytes),
                Filter::Ascii85Decode => decode_with("ASCII85Decode", packed, &mut bytes),
                Filter::AsciiHexDecode => decode_with("ASCIIHexDecode", packed, &mut bytes),
                Filter::RunLengthDecode if packed.len() <= LARGEST_STREAM / 64 => {
                    decode_with("RunLengthDecode", packed, &mut bytes)
                }
                _ => false,
            };
            self.spend(bytes.len())?;
            expanded.bytes = bytes.into();
            check_length(expanded.bytes.len())?;
        }
        // A predictor adds no bytes, so it is safe now to leave the stream to the parser.
        let is_predicted = parameter("Predictor").is_some_and(|predictor| predictor > 1);
        if is_predicted && expanded.is_whole && stream.filters().len() == 1 {
            expanded.bytes = stream.decoded_data().unwrap_or_default();
        }
        Ok(expanded)
    }

    /// The parser expands the streams that hold objects, and their index, by itself and with no limit. So they are
    /// measured before it sees the file.
    pub fn check_object_streams(&mut self, file: &[u8]) -> Result<()> {
        let mut searched = 0;
        for keyword in memmem::find_iter(file, b"stream") {
            let before = &file[std::mem::replace(&mut searched, keyword)..keyword];
            let Some(object) = memmem::rfind(before, b"obj").filter(|_| !before.ends_with(b"end")) else { continue };
            let dictionary = before[object + 3..].trim_ascii_start();
            let is_expanded = |dict: Dict<'_>| dict.contains_key("First") || dict.contains_key("W");
            if !Dict::from_bytes(dictionary).is_some_and(is_expanded) {
                continue;
            }
            let Some(stream) = Stream::from_bytes(&file[keyword - dictionary.len()..]) else {
                self.spend(file.len() - keyword)?;
                continue;
            };
            // An encrypted stream cannot be expanded yet, so it must be too short to pass the limit by much.
            let (filters, length) = (stream.filters(), stream.raw_data().len());
            if !self.expand(&stream)?.is_whole && !filters.is_empty() {
                let most = length.saturating_mul(DEFLATE_RATIO.saturating_pow(filters.len() as u32));
                check_length(most / 4)?;
            }
        }
        Ok(())
    }

    fn inflate(&mut self, packed: &[u8], bytes: &mut Vec<u8>) -> bool {
        // Writers get the checksum wrong, and some leave out the header, so the bare stream is read.
        let mut rest = match packed {
            [method, flags, rest @ ..] if method & 15 == 8 && u16::from_be_bytes([*method, *flags]) % 31 == 0 => rest,
            _ => packed,
        };
        self.inflater.reset(false);
        let mut written = 0;
        loop {
            bytes.resize((2 * bytes.len()).max(4 * packed.len() + 512).min(LARGEST_STREAM + 1), 0);
            let read = self.inflater.total_in();
            let status = self.inflater.decompress(rest, &mut bytes[written..], InflateFlush::Finish);
            rest = rest.get((self.inflater.total_in() - read) as usize..).unwrap_or_default();
            written = self.inflater.total_out() as usize;
            if !matches!(status, Ok(Status::Ok | Status::BufError)) || written < bytes.len() || written > LARGEST_STREAM
            {
                bytes.truncate(written);
                return status.is_ok();
            }
        }
    }
}

pub fn check_length(length: usize) -> Result<()> {
    match length <= LARGEST_STREAM {
        true => Ok(()),
        false => Err(Error::Limit { what: "an expanded stream of the PDF", limit: LARGEST_STREAM >> 20, unit: "MiB" }),
    }
}

fn unpack_lzw(mut packed: &[u8], changes_early: bool, bytes: &mut Vec<u8>) -> bool {
    let new = if changes_early { weezl::decode::Decoder::with_tiff_size_switch } else { weezl::decode::Decoder::new };
    let (mut decoder, mut buffer) = (new(BitOrder::Msb, 8), [0; 1 << 13]);
    loop {
        let step = decoder.decode_bytes(packed, &mut buffer);
        packed = &packed[step.consumed_in..];
        bytes.extend_from_slice(&buffer[..step.consumed_out]);
        if !matches!(step.status, Ok(weezl::LzwStatus::Ok)) || bytes.len() > LARGEST_STREAM {
            return step.status.is_ok();
        }
    }
}

/// Has the parser undo one filter that cannot expand data much.
fn decode_with(filter: &str, packed: &[u8], bytes: &mut Vec<u8>) -> bool {
    let head = format!("<</Filter/{filter}/Length {}>>stream\n", packed.len());
    let object = [head.as_bytes(), packed, b"\nendstream"].concat();
    let decoded = Stream::from_bytes(&object).and_then(|stream| stream.decoded_data().ok());
    decoded.map(|decoded| *bytes = decoded.into_owned()).is_some()
}
