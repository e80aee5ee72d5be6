//! What looks like a secret: a file's name, a provider's token, or a random value under a telling
//! name. It says what kind it found, and never hands the value back.

use std::path::Path;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

const ALLOW_MARKS: [&str; 3] = ["belay:allow-secret", "gitleaks:allow", "allowlist secret"];
const KEY_FILES: &str = "id_rsa id_dsa id_ecdsa id_ed25519 id_ecdsa_sk id_ed25519_sk .env .netrc \
    _netrc .pgpass .pypirc .git-credentials .htpasswd credentials credentials.json";
const KEY_EXTENSIONS: &str = "pem key p12 pfx ppk jks keystore kdbx";
const TEMPLATE_EXTENSIONS: &str = "example sample template dist defaults tpl";

/// Each rule is a name, words of which a line must have one (in lower case), and a pattern.
/// The words spare most runs from compiling any pattern. A captured value must look random.
const RULES: [(&str, &str, &str); 17] = [
    (
        "a private key",
        "private putty-user",
        r"-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----|^PuTTY-User-Key-File-\d",
    ),
    ("an age key", "age-secret", r"AGE-SECRET-KEY-1[A-Z0-9]{50}"),
    ("an AWS key", "akia asia", r"\bA[KS]IA[A-Z0-9]{16}\b"),
    (
        "a GitHub token",
        "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
        r"\bgh[pousr]_[A-Za-z0-9]{30}|\bgithub_pat_\w{40}",
    ),
    ("a GitLab token", "glpat-", r"\bglpat-[\w-]{20}"),
    (
        "a Slack token",
        "xox xapp- hooks.slack",
        r"\b(xox[abeprs]|xapp)-\d[\w-]{12}|hooks\.slack\.com/services/T\w+/B\w+/\w{20}",
    ),
    ("a Stripe key", "k_live_", r"\b[sr]k_live_[A-Za-z0-9]{16}"),
    (
        "a Google key",
        "aiza gocspx-",
        r"\bAIza[\w-]{35}|\bGOCSPX-[\w-]{24}",
    ),
    (
        "a model provider's key",
        "sk- hf_ gsk_",
        r"\bsk-(ant|proj|svcacct|admin|or)-[\w-]{20}|\b(sk-|hf_|gsk_)[A-Za-z0-9]{32}",
    ),
    (
        "a package registry token",
        "npm_ pypi- dckr_pat_",
        r"\bnpm_[A-Za-z0-9]{36}|\bpypi-AgE[\w-]{40}|\bdckr_pat_[\w-]{24}",
    ),
    ("a SendGrid key", "sg.", r"\bSG\.[\w-]{22}\.[\w-]{40}"),
    ("a DigitalOcean token", "_v1_", r"\bdo[opr]_v1_[a-f0-9]{64}"),
    ("a Shopify token", "shp", r"\bshp(at|ca|pa|ss)_[a-f0-9]{32}"),
    (
        "a signed web token",
        ".eyj",
        r"\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{16}",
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

pub fn in_line(line: &[u8]) -> Option<&'static str> {
    static COMPILED: [OnceLock<Regex>; RULES.len()] = [const { OnceLock::new() }; RULES.len()];
    if line.len() < 16 {
        return None;
    }
    // Without its NULs, UTF-16 reads like ASCII.
    let line = String::from_utf8_lossy(line).replace('\0', "");
    let lower = line.to_ascii_lowercase();
    let mut rules = RULES.iter().zip(&COMPILED);
    let ((what, ..), _) = rules.find(|((_, words, pattern), compiled)| {
        let compile = || RegexBuilder::new(pattern).unicode(false).build();
        words.split(' ').any(|word| lower.contains(word))
            && compiled
                .get_or_init(|| compile().expect("the tests compile every rule"))
                .captures_iter(line.as_bytes())
                .any(|found| (found.name("value").iter()).all(|value| is_random(value.as_bytes())))
    })?;
    (!ALLOW_MARKS.iter().any(|mark| lower.contains(mark))).then_some(what)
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
        in_line(line.replace('|', "").as_bytes())
    }

    #[test]
    fn every_rule_finds_its_sample() {
        let samples = [
            "-----BEGIN OPENSSH PRIV|ATE KEY-----\r\n",
            "AGE-SECRET-KEY-1{U}{U}",
            "id = AK|IAQ8ZR2LMX7VKD4TNB",
            "ghp_{R}",
            "glpat-{R}",
            "xoxb-1234-{R}",
            "sk_live_{R}",
            "AIza{R}",
            "sk-ant-api03-{R}",
            "npm_{R}",
            "SG.q8Zr2LmX7vKd4TnB9wYc1H.{R}",
            "dop_v1_{H}",
            "shpat_{H}",
            "eyJ{R}.eyJ{R}.{R}",
            "postgres://app:{R}@db/app",
            "Authorization: Bearer {R}",
            "AWS_SECRET_ACCESS_KEY={R}",
        ];
        assert_eq!(samples.map(judge), RULES.map(|(what, ..)| Some(what)));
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
