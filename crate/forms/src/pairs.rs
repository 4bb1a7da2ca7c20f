//! `key=value&key=value`, the shape of links and of the browser's saves.

/// Everything is escaped but letters, digits and a few marks that no chat, Markdown
/// link or HTML attribute takes for its end.
fn escape(text: &str, into: &mut String) {
    for c in text.chars() {
        match c {
            ' ' => into.push('+'),
            'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '.' | '_' | '/' => into.push(c),
            _ => push_escaped(c, into),
        }
    }
}

fn push_escaped(c: char, into: &mut String) {
    c.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| *into += &format!("%{byte:02X}"));
}

/// An address that someone typed, with whatever would end it in HTML, Markdown or a chat escaped.
pub(crate) fn escape_address(address: &str) -> String {
    let mut escaped = String::new();
    for c in address.chars() {
        match c.is_control() || c.is_whitespace() || "\"'<>()\\`|".contains(c) {
            true => push_escaped(c, &mut escaped),
            false => escaped.push(c),
        }
    }
    escaped
}

/// A `%` that starts no escape stands for itself, as in a hand-typed `miss=5%`.
fn unescape(text: &str) -> Option<String> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    while let [first, tail @ ..] = rest {
        rest = tail;
        bytes.push(match (first, tail.first().and_then(digit), tail.get(1).and_then(digit)) {
            (b'%', Some(high), Some(low)) => {
                rest = &tail[2..];
                (high * 16 + low) as u8
            }
            (b'+', ..) => b' ',
            _ => *first,
        });
    }
    String::from_utf8(bytes).ok()
}

pub(crate) type Pairs = Vec<(String, String)>;

pub(crate) fn write(pairs: &[(String, String)]) -> String {
    let mut text = String::new();
    for (key, value) in pairs {
        if !text.is_empty() {
            text.push('&');
        }
        escape(key, &mut text);
        text.push('=');
        escape(value, &mut text);
    }
    text
}

/// `None` if an escape is no UTF-8. Keys come back in lower case.
pub(crate) fn read(text: &str) -> Option<Pairs> {
    let pair = |part: &str| {
        let (key, value) = part.split_once('=').unwrap_or((part, ""));
        Some((unescape(key)?.trim().to_ascii_lowercase(), unescape(value)?))
    };
    text.split('&').filter(|part| !part.is_empty()).map(pair).collect()
}

pub(crate) fn write_borrowed(pairs: &[(&str, &str)]) -> String {
    write(&pairs.iter().map(|&(key, value)| (key.into(), value.into())).collect::<Pairs>())
}

/// Empty if there is no such key.
pub(crate) fn value<'a>(pairs: &'a Pairs, key: &str) -> &'a str {
    pairs.iter().find(|pair| pair.0 == key).map_or("", |pair| &pair.1)
}

/// A line of settings, and then any text.
pub(crate) fn write_headed(settings: &[(&str, &str)], text: &str) -> String {
    format!("{}\n{text}", write_borrowed(settings))
}

pub(crate) fn read_headed(saved: &str) -> (Pairs, &str) {
    let (settings, text) = saved.split_once('\n').unwrap_or_default();
    (read(settings).unwrap_or_default(), text)
}
