//! Users' text, made safe to show.

/// A user's text with nothing in it that could drive a terminal, break a line or reorder its
/// neighbours.
pub fn one_line(text: &str) -> String {
    let make_safe = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        c if c.is_control() => Some('\u{fffd}'),
        c => Some(c),
    };
    text.chars().filter_map(make_safe).collect::<String>().trim().to_owned()
}

/// `a, b and 3 more`: at most `most` of the things, and a count of the rest.
pub fn some_of(things: &[impl AsRef<str>], most: usize, separator: &str) -> String {
    let shown = Vec::from_iter(things.iter().take(most).map(AsRef::as_ref)).join(separator);
    if things.len() > most { format!("{shown} and {} more", things.len() - most) } else { shown }
}
