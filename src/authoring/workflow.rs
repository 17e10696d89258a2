//! The workflow in a student's project: where it gets gretel, and what must be published for that.

use crate::VERSION;

/// The commit that this gretel was built from. It is empty if that was not a git checkout.
const COMMIT: &str = env!("GRETEL_COMMIT");
/// Where this gretel was published, if it is a release's binary.
const PUBLISHED_AT: Option<&str> = option_env!("GRETEL_PUBLISHED_AT");

pub fn values(install_from: Option<&str>) -> [(&'static str, String); 3] {
    // A string of JSON's is one of YAML's too.
    let repository = match (install_from, PUBLISHED_AT) {
        (Some(url), _) => serde_json::Value::from(url).to_string(),
        (None, Some(url)) => format!("${{{{ vars.GRETEL_GIT || '{url}' }}}}"),
        (None, None) => "${{ vars.GRETEL_GIT }}".to_owned(),
    };
    [("version", VERSION.to_owned()), ("commit", COMMIT.to_owned()), ("install_from", repository)]
}

/// `None` if the workflow needs nothing more.
pub fn what_to_publish(install_from: Option<&str>) -> Option<String> {
    if PUBLISHED_AT.is_some() && install_from.is_none_or(|url| Some(url) == PUBLISHED_AT) {
        return None;
    }
    let otherwise = match COMMIT.get(..7) {
        Some(commit) => format!("Until then it builds commit {commit}, which takes minutes."),
        None => "Until then it fails.".to_owned(),
    };
    let place = install_from.unwrap_or("a public copy of gretel's repository on GitHub");
    let naming = match install_from {
        Some(_) => "",
        None => {
            "\nName that copy with --install-from URL. The variable GRETEL_GIT does too, but not for a pull request from a fork."
        }
    };
    Some(format!(
        "For instructors: the project's workflow downloads gretel's release. To publish that, push the tag \
         v{VERSION} to {place}. {otherwise}{naming}"
    ))
}
