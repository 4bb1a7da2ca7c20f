//! A file's bytes as text.

pub const LARGEST_FILE: usize = 10_000_000;
pub(crate) const TOO_LARGE: &str = "The file is too large: it may hold at most 10 MB.";

/// A file's bytes as text: UTF-8, or UTF-16 after its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty())
    };
    let text = match bytes {
        _ if bytes.len() > LARGEST_FILE => return Err(TOO_LARGE.into()),
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    };
    text.filter(|text| !text.contains('\0'))
        .ok_or("The file is not text in UTF-8 or UTF-16. Save it as UTF-8.".into())
}
