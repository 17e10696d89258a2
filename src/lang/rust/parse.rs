//! Reads a source with `syn`, whose recursion must not be able to fill the grader's stack.

use std::thread;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{File, GenericArgument, PathArguments, ReturnType, Signature, Type};

use crate::scan::{Source, SourceError};

/// A source that may nest more deeply than this is not read.
const DEEPEST: usize = 4000;
const STACK_BYTES: usize = 128 << 20;

/// Gives what `read` makes of the tree, or else why there is none.
pub fn with_syntax_tree<T: Send>(
    source: &Source,
    read: impl FnOnce(&File) -> T + Send,
) -> Result<T, SourceError> {
    let parse = || {
        let mut text = source.text.clone();
        if text.starts_with("#!/") {
            let first_line = text.find('\n').unwrap_or(text.len());
            text.replace_range(..first_line, &" ".repeat(first_line));
        }
        let tokens: TokenStream = text.parse()?;
        if is_too_deep(&tokens) {
            return Err(syn::Error::new(proc_macro2::Span::call_site(), "it nests too deeply"));
        }
        syn::parse2(tokens)
    };
    // A span means something only on the thread that made it.
    let work = || match parse() {
        Ok(tree) => Ok(read(&tree)),
        Err(error) => Err(source.error_at(error.span().byte_range(), &error.to_string(), "")),
    };
    thread::scope(|scope| {
        let running = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let done = running.ok().and_then(|running| running.join().ok());
        done.unwrap_or_else(|| Err(SourceError::without_place("there is no room to read it")))
    })
}

/// Any token may take the tree a level deeper, until its statement or its item of a list ends.
fn is_too_deep(tokens: &TokenStream) -> bool {
    let mut groups = vec![(tokens.clone(), 0)];
    while let Some((group, outer)) = groups.pop() {
        let (mut depth, mut commas_may_nest, mut inner) = (outer, false, Vec::new());
        let mut deepest = outer;
        let mut follows_block = false;
        for token in group {
            if follows_block
                && matches!(&token, TokenTree::Ident(word) if word != "else" && word != "as" && word != "in")
            {
                (depth, commas_may_nest) = (outer, false);
            }
            follows_block =
                matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
            depth += 1;
            deepest = deepest.max(depth);
            match token {
                TokenTree::Group(group) => inner.push(group.stream()),
                TokenTree::Punct(sign) => match sign.as_char() {
                    // Commas after these may be among generics, or a closure's parameters.
                    '<' | '|' => commas_may_nest = true,
                    ',' if commas_may_nest => {}
                    ',' | ';' => (depth, commas_may_nest) = (outer, false),
                    _ => {}
                },
                _ => {}
            }
        }
        if deepest > DEEPEST {
            return true;
        }
        groups.extend(inner.into_iter().map(|group| (group, deepest)));
    }
    false
}

/// The parts of a type such as `u8` or `Vec<u8>`.
pub fn name_and_item(kind: &Type) -> Option<(String, Option<&Type>)> {
    let Type::Path(path) = kind else { return None };
    let only = path.path.segments.first().filter(|_| path.path.segments.len() == 1)?;
    let item = match &only.arguments {
        PathArguments::None => None,
        PathArguments::AngleBracketed(generics) => match Vec::from_iter(&generics.args)[..] {
            [GenericArgument::Type(item)] => Some(item),
            _ => return None,
        },
        PathArguments::Parenthesized(_) => return None,
    };
    Some((only.ident.to_string(), item))
}

/// The type of a function's result, unless it has none.
pub fn result_of(signature: &Signature) -> Option<&Type> {
    let ReturnType::Type(_, kind) = &signature.output else { return None };
    Some(&**kind).filter(|kind| !matches!(kind, Type::Tuple(unit) if unit.elems.is_empty()))
}
