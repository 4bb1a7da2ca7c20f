//! JavaScript's words, numbers and marks, nested by their brackets.

const DEEPEST: usize = 32;
const MARKS: [&str; 17] = [
    "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "**", "+=", "-=", "*=", "/=", "%=", "++",
    "--", "=>",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Kind<'a> {
    Word(&'a str),
    Number(&'a str),
    Mark(&'a str),
    Text,
    /// With its opening bracket.
    Group(char, Vec<Token<'a>>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub follows_a_space: bool,
}

impl<'a> Token<'a> {
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Word(it) | Kind::Mark(it) if it == text)
    }

    pub fn word(&self) -> Option<&'a str> {
        if let Kind::Word(word) = self.kind { Some(word) } else { None }
    }

    pub fn inside(&self, bracket: char) -> Option<&[Token<'a>]> {
        match &self.kind {
            Kind::Group(opening, inner) if *opening == bracket => Some(inner),
            _ => None,
        }
    }
}

/// `None` if its brackets or quotes do not pair up.
pub fn read(mut text: &str) -> Option<Vec<Token<'_>>> {
    read_until(&mut text, None, 0)
}

/// Skips spaces and comments. Returns whether there were any, and whether a line has ended.
fn skip_gap(text: &mut &str) -> [bool; 2] {
    let start = *text;
    loop {
        *text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => break,
        };
        *text = text[2..].split_once(end).map_or("", |it| it.1);
    }
    let gap = &start[..start.len() - text.len()];
    [!gap.is_empty(), gap.contains('\n')]
}

fn length_of_number(text: &str) -> usize {
    let is_part = |(at, c): (usize, char)| {
        c.is_ascii_alphanumeric()
            || c == '.'
            || matches!(c, '+' | '-') && text[..at].ends_with(['e', 'E'])
    };
    text.char_indices().find(|&it| !is_part(it)).map_or(text.len(), |it| it.0)
}

fn read_until<'a>(
    text: &mut &'a str,
    closing: Option<char>,
    depth: usize,
) -> Option<Vec<Token<'a>>> {
    let mut tokens: Vec<Token> = Vec::new();
    loop {
        let [follows_a_space, begins_a_line] = skip_gap(text);
        let Some(first) = text.chars().next() else { return closing.is_none().then_some(tokens) };
        let rest = *text;
        let mut take = |length: usize| {
            *text = &rest[length..];
            &rest[..length]
        };
        let is_in_word = |c: char| c.is_alphanumeric() || "_$".contains(c);
        let kind = match first {
            ')' | ']' | '}' => return (take(1).chars().next() == closing).then_some(tokens),
            '(' | '[' | '{' if depth < DEEPEST => {
                take(1);
                let closing = if first == '(' {
                    ')'
                } else if first == '[' {
                    ']'
                } else {
                    '}'
                };
                Kind::Group(first, read_until(text, Some(closing), depth + 1)?)
            }
            '(' | '[' | '{' => return None,
            '"' | '\'' | '`' => {
                take(rest[1..].find(first)? + 2);
                Kind::Text
            }
            _ if rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit()) => {
                Kind::Number(take(length_of_number(rest)))
            }
            _ if is_in_word(first) => {
                Kind::Word(take(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())))
            }
            _ => Kind::Mark(take(
                MARKS
                    .iter()
                    .find(|it| rest.starts_with(**it))
                    .map_or(first.len_utf8(), |it| it.len()),
            )),
        };
        // A new line ends a statement that could not go on, unless it follows the head of an `if`.
        let is_complete = match &tokens[..] {
            [.., head, _] if head.is("if") => false,
            [.., last] => !matches!(last.kind, Kind::Mark(_)) && !last.is("else"),
            [] => false,
        };
        if begins_a_line && is_complete && matches!(kind, Kind::Word(_) | Kind::Number(_)) {
            tokens.push(Token { kind: Kind::Mark(";"), follows_a_space: false });
        }
        tokens.push(Token { kind, follows_a_space });
    }
}
