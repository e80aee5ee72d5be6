//! What looks like a secret: a file's name, a provider's token, or a random value under a telling
//! name. It says what kind it found, and never hands the value back.

use std::path::Path;
use std::sync::OnceLock;

use regex::bytes::{Captures, Regex, RegexBuilder};

const ALLOW_MARKS: [&str; 3] = ["belay:allow-secret", "gitleaks:allow", "allowlist secret"];
const KEY_FILES: &str = "id_rsa id_dsa id_ecdsa id_ed25519 id_ecdsa_sk id_ed25519_sk .env .netrc \
    _netrc .pgpass .pypirc .git-credentials .htpasswd credentials credentials.json";
const KEY_EXTENSIONS: &str = "pem key p12 pfx ppk jks keystore kdbx";
const TEMPLATE_EXTENSIONS: &str = "example sample template dist defaults tpl";

/// Parts of the sample keys that AWS, Azure, GitHub, jwt.io, Stripe and Telegram print in their
/// documentation.
const PUBLISHED_SAMPLES: [&str; 7] = [
    "EXAMPLE",
    "Eby8vdM02xNOcqFlqUwJ",
    "C2y6yDjf5/R+ob0N8A7C",
    "16C7e42F292c6912E771",
    "SflKxwRJSMeKKF2QT4fw",
    "4eC39HqLyjWDarjtT1zd",
    "AAHdqTcvCH1vGWJxfSeo",
];
const PLACEHOLDER_WORDS: &str =
    "your my here example sample placeholder dummy fake test redacted replace changeme";

const PRIVATE_KEY: &str = "a private key";
/// An encrypted key has two fields and a blank line between its header and its body.
const LINES_TO_KEY_BODY: u8 = 4;

/// Each rule is a name, words of which a line must have one (in lower case), and a pattern.
/// The words spare most runs from compiling any pattern. A captured value must look random.
const RULES: [(&str, &str, &str); 27] = [
    (
        PRIVATE_KEY,
        "private putty-user",
        r"(?x) (^|[\s=]) -----BEGIN\ [A-Z0-9\ ]*PRIVATE\ KEY(\ BLOCK)?-----\s*$
           | -----BEGIN\ [A-Z0-9\ ]*PRIVATE\ KEY(\ BLOCK)?-----.{0,120}?[A-Za-z0-9+/]{40,}
           | ^PuTTY-User-Key-File-\d",
    ),
    ("an age key", "age-secret", r"AGE-SECRET-KEY-1[A-Z0-9]{50,}"),
    (
        "an AWS key",
        "akia asia absk bedrock-api-key-",
        r"\bA[KS]IA[A-Z0-9]{16}\b|\b(ABSKQmVkcm9ja0FQSUtle|bedrock-api-key-)[\w+/]{60,}",
    ),
    (
        "an Azure key",
        "accountkey= sharedaccesskey= jqqj99 q~",
        r"(?x) (AccountKey|SharedAccessKey)=[\w+/]{40,}= | \b[A-Za-z0-9]{52}JQQJ99[A-Za-z0-9]{18,}
           | \b[\w~.]{3}\dQ~[\w~.-]{31,34}\b",
    ),
    (
        "a GitHub token",
        "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
        r"\bgh[pousr]_[A-Za-z0-9]{30,}|\bghs_\d+_[\w.-]{30,}|\bgithub_pat_\w{40,}",
    ),
    (
        "a GitLab token",
        "glpat- gldt- glrt glcbt- glptt- glft- glimt- glagent- gloas- glsoat- glffct- glwt-",
        r"\bgl(pat|dt|rtr?|cbt|ptt|ft|imt|agent|oas|soat|ffct|wt)-[\w-]{20,}",
    ),
    (
        "a Slack token",
        "xox xapp- xwfp- hooks.slack",
        r"(?x) \b(xox[abcdeprs]|xapp|xwfp)-\d[\w-]{12,}
           | hooks\.slack\.com/(services|triggers|workflows)/[TE]\w+(/\w+)*/\w{20,}",
    ),
    (
        "a Discord webhook",
        "/api/webhooks/",
        r"discord(app)?\.com/api/webhooks/\d+/[\w-]{60,}",
    ),
    ("a Telegram token", ":aa", r"\d{8,}:AA[\w-]{32,}"),
    (
        "a Stripe key",
        "k_live_ whsec_",
        r"\b[sr]k_live_[A-Za-z0-9]{16,}|\bwhsec_[A-Za-z0-9+/]{32,}",
    ),
    (
        "a Google key",
        "aiza gocspx- ya29.",
        r"\bAIza[\w-]{35,}|\bGOCSPX-[\w-]{24,}|\bya29\.[\w.-]{60,}",
    ),
    (
        "a model provider's key",
        "sk- hf_ gsk_ xai- pplx- r8_ nvapi- pcsk_ lsv2_ tvly-",
        r"(?x) \b(sk-(ant|proj|svcacct|admin|or)|nvapi|tvly-(dev|prod))-[\w-]{20,}
           | \b(c?sk-|hf_|gsk_|xai-|pplx-|r8_|tvly-)[A-Za-z0-9]{32,}
           | \b(pcsk|lsv2_(pt|sk))_\w{40,}",
    ),
    (
        "a package registry token",
        "npm_ pypi- dckr_ rubygems_ cio",
        r"(?x) \bnpm_[A-Za-z0-9]{36,} | \bpypi-AgE[\w-]{40,} | \bdckr_[po]at_[\w-]{24,}
           | \brubygems_[a-f0-9]{48} | (^|[^\w+/-])cio(?<value>[A-Za-z0-9]{32})($|[^\w+/-])",
    ),
    (
        "a HashiCorp token",
        "hvs. hvb. hvr. .atlasv1.",
        r"\bhv[sbr]\.(?<value>[\w-]{24,})|\.atlasv1\.[\w-]{60,}",
    ),
    (
        "a Supabase key",
        "sb_secret_ sbp_",
        r"\bsb_secret_[\w-]{30,}|\bsbp_(v0_|oauth_)?[a-f0-9]{40}",
    ),
    ("a Databricks token", "dapi", r"\bdapi[a-f0-9]{32}\b"),
    ("an Atlassian token", "atatt3", r"\bATATT3[\w=-]{100,}"),
    (
        "a monitoring service's token",
        "sntry glsa_ glc_",
        r"\bsntry[su]_[\w+/=]{60,}|\bglsa_\w{41}|\bglc_eyJ[\w+/]{32,}",
    ),
    (
        "a hosted service's token",
        "lin_api_ ntn_ pmak- dp. tskey- pscale_ ops_eyj",
        r"(?x) \b(lin_api_|ntn_|ops_eyJ|dp\.(pt|ct|sa|st(\.[\w-]+)?)\.)[A-Za-z0-9]{40,}
           | \bPMAK-[a-f0-9-]{59} | \b(tskey-(auth|api|client)-|pscale_(tkn|pw|oauth)_)[\w-]{32,}",
    ),
    ("a SendGrid key", "sg.", r"\bSG\.[\w-]{22}\.[\w-]{40,}"),
    ("a DigitalOcean token", "_v1_", r"\bdo[opr]_v1_[a-f0-9]{64}"),
    ("a Shopify token", "shp", r"\bshp(at|ca|pa|ss)_[a-f0-9]{32}"),
    (
        "a signed web token",
        ".eyj",
        r"\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{16,}",
    ),
    (
        "a key in a URL",
        "key= token= secret=",
        r"(?i)[?&](api[_-]?key|(access|private)_token|client_secret)=(?<value>[\w%.~-]{20,})",
    ),
    (
        "a password in a URL",
        "://",
        r"://[\w.%+-]*:(?<value>[^\s:@/]{12,})@",
    ),
    (
        "a bearer token",
        "bearer",
        r"(?i)\bbearer +(?<value>[\w+/=.~-]{20,})",
    ),
    (
        "a random value under a secret's name",
        "key secret token passw pwd credential auth",
        r#"(?ix) (secret|token|passw(or)?d|pwd|credentials?|auth
                  |(api|access|private|secret|signing|encryption|account|master|app|auth)[_.-]?key
                  |(?-i:_KEY))
           ([_.-](base|value|prod|live|\d+))? ["'\]]*\s* (:\s*[&\w]+\s*)? (:=|=>|[:=]) \s*["'`]?
           (?<value>[\w+/=.~!@\#$%^&*-]{16,}) (["'`\s,;]|$)"#,
    ),
];

pub fn is_key_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    let extension = name.rsplit_once('.').unwrap_or_default().1;
    let among = |list: &str, word: &str| list.split(' ').any(|entry| entry == word);
    among(KEY_FILES, &name)
        || among(KEY_EXTENSIONS, extension)
        || name.starts_with(".env.") && !among(TEMPLATE_EXTENSIONS, extension)
}

/// Certificates and public keys have the same file names as private ones.
pub fn begins_public_key(line: &[u8]) -> bool {
    line.starts_with(b"-----BEGIN CERTIFICATE") || line.starts_with(b"-----BEGIN PUBLIC KEY")
}

/// Reads the lines of one text, in order.
#[derive(Default)]
pub struct Scanner {
    /// How many of the next lines could begin the body of a private key. Code may name a key's
    /// header for many reasons, so there it is the body that counts.
    lines_to_body: u8,
}

impl Scanner {
    /// The kind of secret on this line, if it has one.
    pub fn line(&mut self, line: &[u8]) -> Option<&'static str> {
        let follows_header = self.lines_to_body > 0;
        self.lines_to_body = self.lines_to_body.saturating_sub(1);
        if line.len() < 16 {
            return None;
        }
        // Without its NULs, UTF-16 reads like ASCII.
        let line = String::from_utf8_lossy(line).replace('\0', "");
        let line = line.trim_start_matches(['\u{feff}', '\u{fffd}']);
        let lower = line.to_ascii_lowercase();
        if ALLOW_MARKS.iter().any(|mark| lower.contains(mark)) {
            return None;
        }
        if line.contains("-----BEGIN ") && line.contains("PRIVATE KEY") {
            self.lines_to_body = LINES_TO_KEY_BODY;
        } else if follows_header && has_key_body(line) {
            self.lines_to_body = 0;
            return Some(PRIVATE_KEY);
        }
        by_rule(line, &lower)
    }
}

fn by_rule(line: &str, lower: &str) -> Option<&'static str> {
    static COMPILED: [OnceLock<Regex>; RULES.len()] = [const { OnceLock::new() }; RULES.len()];
    let is_secret = |found: Captures| match found.name("value") {
        Some(value) => is_random(value.as_bytes()) && !is_placeholder(value.as_bytes()),
        None => !is_placeholder(&found[0]),
    };
    let mut rules = RULES.iter().zip(&COMPILED);
    let ((what, ..), _) = rules.find(|((_, words, pattern), compiled)| {
        let compile = || RegexBuilder::new(pattern).unicode(false).build();
        words.split(' ').any(|word| lower.contains(word))
            && compiled
                .get_or_init(|| compile().expect("the tests compile every rule"))
                .captures_iter(line.as_bytes())
                .any(is_secret)
    })?;
    Some(what)
}

/// Whether the line holds a long run of base64 that is no name.
fn has_key_body(line: &str) -> bool {
    let mut runs = line.split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c));
    runs.any(|run| {
        let is_mixed = run.contains(char::is_numeric) && run.contains(char::is_uppercase);
        run.len() >= 40 && is_mixed && !is_placeholder(run.as_bytes())
    })
}

/// Whether a token is a provider's published sample, or is made of words and filler alone, as
/// `sk-ant-your-key-here` and `ghp_xxxxxxxx` are. One random piece makes it a secret again.
fn is_placeholder(token: &[u8]) -> bool {
    /// The longest piece that could be a provider's prefix.
    const PREFIX: usize = 6;
    let token = String::from_utf8_lossy(token);
    let is_filler = |piece: &str| {
        let kept = piece.trim_end_matches(['x', 'X', '0']).len();
        kept <= PREFIX && piece.len() - kept >= 8
    };
    let is_word = |piece: &str| {
        let all = |test: fn(&u8) -> bool| piece.as_bytes().iter().all(test);
        let one_kind = [
            u8::is_ascii_lowercase,
            u8::is_ascii_uppercase,
            u8::is_ascii_digit,
        ];
        piece.len() <= PREFIX || piece.len() <= 14 && one_kind.into_iter().any(all)
    };
    let is_telling = |piece: &str| {
        let mut words = PLACEHOLDER_WORDS.split(' ');
        words.any(|word| word.eq_ignore_ascii_case(piece))
    };
    let pieces = || token.split(|c: char| !c.is_ascii_alphanumeric());
    PUBLISHED_SAMPLES.iter().any(|part| token.contains(part))
        || pieces().any(|piece| is_filler(piece) || is_telling(piece))
            && pieces().all(|piece| is_filler(piece) || is_word(piece))
}

/// Names and words have high entropy too, but seldom switch between letters, capitals and digits.
fn is_random(value: &[u8]) -> bool {
    let mut counts = [0u32; 256];
    for byte in value {
        counts[usize::from(*byte)] += 1;
    }
    let shares = counts.iter().filter(|count| **count > 0);
    let shares = shares.map(|count| f64::from(*count) / value.len() as f64);
    let entropy: f64 = shares.map(|share| -share * share.log2()).sum();
    let switches = value.windows(2).filter(|pair| {
        let (one, next) = (pair[0], pair[1]);
        one.is_ascii_alphanumeric()
            && next.is_ascii_alphanumeric()
            && (one.is_ascii_digit() != next.is_ascii_digit()
                || one.is_ascii_lowercase() && next.is_ascii_uppercase())
    });
    let needed = if value.iter().any(u8::is_ascii_digit) {
        6
    } else {
        4
    };
    entropy >= 3.0 && switches.count() * needed >= value.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RANDOM: &str = "q8Zr2LmX7vKd4TnB9wYc1HsF6gJp3AeU5oRi0NxM";

    /// The samples are put together here, so that this file holds no secret's shape.
    fn judge(template: &str) -> Option<&'static str> {
        let hex = "9f3a71c0d45be826".repeat(4);
        let line = template.replace("{R}", RANDOM).replace("{H}", &hex);
        let line = line.replace("{U}", &RANDOM.to_uppercase());
        let (text, mut scanner) = (line.replace('|', ""), Scanner::default());
        let mut lines = text.split_inclusive('\n');
        lines.find_map(|line| scanner.line(line.as_bytes()))
    }

    #[test]
    fn every_rule_finds_its_sample() {
        let samples = [
            "-----BEGIN OPENSSH PRIV|ATE KEY-----\r\n",
            "AGE-SECRET-KEY-1{U}{U}",
            "id = AK|IAQ8ZR2LMX7VKD4TNB",
            "AccountName=a;AccountKey={R}{R}==",
            "ghp_{R}",
            "glpat-{R}",
            "xoxb-1234-{R}",
            "https://discord.com/api/webhooks/1234/{R}{R}",
            "/bot1234567890:AA{R}/getMe",
            "sk_live_{R}",
            "AIza{R}",
            "sk-ant-api03-{R}",
            "npm_{R}",
            "hvs.{R}",
            "sb_secret_{R}",
            "dapi|9f3a71c0d45be8269f3a71c0d45be826",
            "ATATT3{R}{R}{R}",
            "sntryu_{H}",
            "lin_api_{R}",
            "SG.q8Zr2LmX7vKd4TnB9wYc1H.{R}",
            "dop_v1_{H}",
            "shpat_{H}",
            "eyJ{R}.eyJ{R}.{R}",
            "/v1?q=1&api_key={R}&page=2)",
            "postgres://app:{R}@db/app",
            "Authorization: Bearer {R}",
            "AWS_SECRET_ACCESS_KEY={R}",
        ];
        assert_eq!(samples.map(judge), RULES.map(|(what, ..)| Some(what)));
    }

    #[test]
    fn newer_formats_are_found_with_no_name_before_them() {
        for token in [
            "ghs_1234567_ey|J{R}",
            "gldt-{R}",
            "glrt-{R}",
            "ABSKQmVkcm9ja0FQSUtleS{R}{R}",
            "xoxe.xoxp-1-{R}",
            "https://hooks.slack.com/triggers/T0123/4567/{H}",
            "xai-{R}{R}",
            "pplx-{R}",
            "whsec_{R}",
            "rubygems_{H}",
            "cio|q8Zr2LmX7vKd4TnB9wYc1HsF6gJp3AeU",
            "ya29.{R}{R}",
            "tskey-auth-{R}",
        ] {
            assert!(judge(&format!("connect('{token}')")).is_some(), "{token}");
        }
    }

    #[test]
    fn a_placeholder_passes_and_hides_nothing() {
        for line in [
            "aws_access_key_id = AKIAIOSFODNN7EXAMPLE",
            "aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY",
            "AKIAXXXXXXXXXXXXXXXX",
            "ANTHROPIC_API_KEY=sk-ant-api03-your-api-key-goes-here",
            "GITHUB_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
            "hooks.slack.com/services/T00000000/B00000000/XXXXXXXXXXXXXXXXXXXXXXXX",
        ] {
            assert_eq!(judge(line), None, "{line}");
            assert!(judge(&format!("{line} ghp_{{R}}")).is_some(), "{line}");
        }
        for line in [
            "sk-ant-your-key-here-{R}",
            "ghp_{R}xxxxxxxxxxxx",
            "example = 'ghp_{R}'",
            "AK|IAQWERTYUIOPASDFGH",
        ] {
            assert!(judge(line).is_some(), "{line}");
        }
    }

    #[test]
    fn in_code_a_keys_header_counts_only_with_a_body() {
        let judge = |text: &str| judge(&text.replace("{B}", "-----BEGIN PRIV|ATE KEY-----"));
        for text in [
            "\u{feff}{B}\r\n",
            r#""pem": "{B}\n{R}\n""#,
            "pem = '{B}\\n' +\n  '{R}\\n' +",
            "lines = ['{B}',\n 'Proc-Type: 4',\n 'DEK-Info: x',\n '',\n '{R}']",
        ] {
            assert_eq!(judge(text), Some(PRIVATE_KEY), "{text}");
        }
        for text in [
            "if pem.startswith('{B}'):\n    return load(pem)",
            "PEM='{B}\\n...\\n'",
            "pem = '{B}' # belay:allow-secret\n'{R}'",
            "'{B}'\n\n\n\n\n'{R}'",
        ] {
            assert_eq!(judge(text), None, "{text}");
        }
    }

    #[test]
    fn assignments_are_found_in_any_syntax() {
        for line in [
            r#"  "apiKey": "{R}","#,
            "password: {R}\r\n",
            "const TOKEN: &str = \"{H}\";",
            "config['secret'] => '{R}'",
            "secret_key_base: {H}",
            "export MAILER_KEY={R}",
            "t\0o\0k\0e\0n\0=\0{R}",
        ] {
            assert!(judge(line).is_some(), "{line}");
        }
    }

    #[test]
    fn ordinary_code_is_no_secret() {
        for line in [
            "token = self.tokenizer.next_token_or_end",
            "let secret = readSecretFromEnvironment;",
            "api_key = os.environ['SERVICE_API_KEY_V2']",
            "password: ${DATABASE_PASSWORD_2024}",
            "API_KEY=your-api-key-goes-here",
            "checksum = \"{H}\"",
            "\"integrity\": \"sha512-{R}==\"",
            "postgres://user:examplepassword@localhost/db",
            "task-{R}",
            "token = \"{R}\" # belay:allow-secret",
        ] {
            assert_eq!(judge(line), None, "{line}");
        }
    }

    #[test]
    fn names_of_keys_but_not_of_templates() {
        let is_key = |name: &&str| is_key_name(Path::new(name));
        assert!(
            [".env", "a/.env.local", "id_rsa", "tls/Server.KEY"]
                .iter()
                .all(is_key)
        );
        assert!(
            ![".env.example", "id_rsa.pub", "key", "keys.rs"]
                .iter()
                .any(is_key)
        );
    }
}
