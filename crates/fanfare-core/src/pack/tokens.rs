//! A bundle's JSON as a flat list of tokens, in which any value can be passed over at once.

const DEEPEST: usize = 128;

#[derive(Clone, Copy)]
struct Token {
    /// Its bytes. A list or an object has only its opening bracket.
    start: u32,
    end: u32,
    /// The index of the first token that is not part of this value.
    next: u32,
}

pub struct Tokens<'a> {
    json: &'a str,
    tokens: Vec<Token>,
}

/// One value. An object's items are its keys and values in turn.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    all: &'a Tokens<'a>,
    index: usize,
}

#[derive(Clone)]
pub struct Items<'a> {
    next: Node<'a>,
    end: usize,
}

impl<'a> Tokens<'a> {
    /// Only what `serde_json` wrote gets past a bundle's checksum, so commas are not checked.
    pub fn new(json: &'a str) -> Option<Self> {
        let bytes = json.as_bytes();
        let (mut tokens, mut open) = (Vec::<Token>::with_capacity(bytes.len() / 6), Vec::new());
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b',' | b':' | ..=b' ' => continue,
                b']' | b'}' => {
                    let index: usize = open.pop()?;
                    tokens[index].next = tokens.len() as u32;
                    continue;
                }
                b'[' | b'{' if open.len() == DEEPEST => return None,
                b'[' | b'{' => open.push(tokens.len()),
                b'"' => at = end_of_string(bytes, at)?,
                _ => {
                    while at < bytes.len() && !matches!(bytes[at], b',' | b']' | b'}' | ..=b' ') {
                        at += 1;
                    }
                }
            }
            tokens.push(Token {
                start: start as u32,
                end: at as u32,
                next: tokens.len() as u32 + 1,
            });
        }
        (open.is_empty() && !tokens.is_empty()).then_some(Self { json, tokens })
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            all: self,
            index: 0,
        }
    }
}

fn end_of_string(bytes: &[u8], mut at: usize) -> Option<usize> {
    while at < bytes.len() {
        match bytes[at] {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    None
}

impl<'a> Node<'a> {
    pub fn source(self) -> &'a str {
        let Token { start, end, .. } = self.all.tokens[self.index];
        let source = self.all.json.get(start as usize..end as usize);
        source.unwrap_or_default()
    }

    /// Whether it is that string, which needs no escapes.
    pub fn is(self, name: &str) -> bool {
        let Token { start, end, .. } = self.all.tokens[self.index];
        let (start, end) = (start as usize, end as usize);
        end - start == name.len() + 2
            && self.all.json.as_bytes()[start + 1..end - 1] == *name.as_bytes()
    }

    /// None, for a value that is not a list or an object.
    pub fn items(self) -> Items<'a> {
        Items {
            end: self.all.tokens[self.index].next as usize,
            next: Node {
                index: self.index + 1,
                ..self
            },
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.next;
        if node.index >= self.end {
            return None;
        }
        self.next.index = node.all.tokens[node.index].next as usize;
        Some(node)
    }
}
