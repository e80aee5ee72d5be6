//! The characters that roff calls by name, and the strings that every page can use.

/// Names, each followed by its text.
const GLYPHS: &str = "em — en – hy - mi - pl + eq = mu × di ÷ +- ± <= ≤ >= ≥ != ≠ == ≡ ~= ≈ ~~ ≈ \
    ap ∼ aq ' dq \" lq “ rq ” oq ‘ cq ’ Bq „ bq ‚ Fo « Fc » fo ‹ fc › la ⟨ ra ⟩ lB [ rB ] lC { \
    rC } rs \\ sl / ba | bv | br │ or | ul _ ru _ ha ^ ti ~ a^ ^ a~ ~ ga ` aa ´ at @ sh # Do $ \
    bu • ci ○ sq □ pc · md ⋅ ** ∗ dg † dd ‡ sc § ps ¶ de ° fm ′ sd ″ co © rg ® tm ™ OK ✓ ct ¢ \
    Po £ Eu € eu € Ye ¥ -> → <- ← <> ↔ ua ↑ da ↓ rA ⇒ lA ⇐ hA ⇔ if ∞ no ¬ AN ∧ OR ∨ sr √ mc µ \
    12 ½ 14 ¼ 34 ¾ S1 ¹ S2 ² S3 ³ r! ¡ r? ¿ ss ß ae æ AE Æ oe œ OE Œ /o ø /O Ø /l ł /L Ł .i ı \
    ff ff fi fi fl fl Fi ffi Fl ffl %0 ‰ mo ∈ ca ∩ cu ∪ es ∅ lh ☜ rh ☞ << ≪ >> ≫";
const STRINGS: &str = "lq “ rq ” Lq “ Rq ” q \" R ® Tm ™ Am & Ba | Ge ≥ Le ≤ Gt > Lt < Ne ≠ \
    Pm ± If infinity Pi pi Na NaN Px POSIX Ai ANSI ua ↑ aa ´ ga ` la ⟨ ra ⟩ <= ≤ >= ≥";
const LATIN: &str = "abgdezyhiklmncoprstufxqw";
const GREEK: &str = "αβγδεζηθικλμνξοπρστυφχψω";

/// The text of `\[name]`.
pub fn glyph(name: &str) -> Option<String> {
    let code_points = |list: &str| -> Option<String> {
        let each = |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
        list.split('_').map(each).collect()
    };
    (named(GLYPHS, name).map(str::to_owned))
        .or_else(|| code_points(name.strip_prefix('u')?))
        .or_else(|| numbered(name.strip_prefix("char")?))
        .or_else(|| letter(name))
}

/// The text of `\N'number'`.
pub fn numbered(number: &str) -> Option<String> {
    Some(char::from(number.parse::<u8>().ok()?).into())
}

/// The text of `\*[name]`, unless the page defines it.
pub fn predefined(name: &str) -> Option<&'static str> {
    named(STRINGS, name)
}

/// The word after `name` in a list of pairs.
pub fn named(pairs: &'static str, name: &str) -> Option<&'static str> {
    let mut words = pairs.split(' ');
    std::iter::from_fn(|| words.next().zip(words.next()))
        .find_map(|(key, text)| (key == name).then_some(text))
}

/// A Greek letter such as `*a`, or one with an accent such as `'e`.
fn letter(name: &str) -> Option<String> {
    let &[mark, letter] = name.as_bytes() else {
        return None;
    };
    let letter = Some(char::from(letter)).filter(char::is_ascii_alphabetic)?;
    let accent = match mark {
        b'*' => {
            let greek = GREEK
                .chars()
                .nth(LATIN.find(letter.to_ascii_lowercase())?)?;
            return Some(match letter.is_uppercase() {
                true => greek.to_uppercase().collect(),
                false => greek.into(),
            });
        }
        b'`' => '\u{300}',
        b'\'' => '\u{301}',
        b'^' => '\u{302}',
        b'~' => '\u{303}',
        b':' => '\u{308}',
        b'o' => '\u{30a}',
        b'v' => '\u{30c}',
        b',' => '\u{327}',
        _ => return None,
    };
    Some(String::from_iter([letter, accent]))
}
