//! A file's bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub const LARGEST_FILE: usize = 10_000_000;
pub(crate) const TOO_LARGE: &str = "The file is too large: it may hold at most 10 MB.";
/// How a zip archive starts, and so a workbook.
pub(crate) const ZIP: &[u8] = b"PK\x03\x04";

/// What files that are no text start with, and what to call them.
const OTHER_KINDS: [(&[u8], &str); 6] = [
    (ZIP, "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "an old Office file, or one with a password. Save it as a plain .xlsx"),
    (b"%PDF", "a PDF. Copy its cells and paste them"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\x1f\x8b", "a compressed file. Unpack it first"),
];

pub fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > LARGEST_FILE {
        return Err(TOO_LARGE.into());
    } else if let Some((_, kind)) = OTHER_KINDS.iter().find(|known| bytes.starts_with(known.0)) {
        return Err(format!("The file is not text: it is {kind}."));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte-order mark overrides the guess.
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (!text.contains('\0'))
        .then(|| text.into())
        .ok_or("The file is not text. Save it as UTF-8.".into())
}
