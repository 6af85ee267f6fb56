//! The pages, served or written as a review site.

use super::*;

#[test]
fn a_review_site_replaces_only_an_earlier_one() {
    let desk = desk();
    let export = |folder: &str| {
        let command = studio_command(&desk, &format!("mine --export {folder}")).output();
        command.unwrap().status.code()
    };
    assert_eq!(export("review"), Some(0));
    desk.write("review/CNAME", "kept");
    desk.write("review/assets/old.js", "");
    assert_eq!(export("review"), Some(0));
    assert_eq!(
        desk.names("review"),
        ["CNAME", "assets", "data", "index.html"]
    );
    assert_eq!(desk.names("review/assets"), ["main.js"]);
    assert_eq!(
        desk.json("review/data/studio.json")["packs"][0]["path"],
        Value::Null
    );

    desk.ok("new review/assets/inner");
    let mut over_itself = studio_command(&desk, "review/assets/inner --export review");
    assert_eq!(over_itself.output().unwrap().status.code(), Some(2));
    desk.ok("list review/assets/inner");

    assert_eq!(export("pages"), Some(2));
    desk.write(ON_DISK, "not TOML");
    assert_eq!(export("broken"), Some(2));
    assert_eq!(desk.names(""), ["mine", "pages", "review"]);
}

#[test]
fn missing_pages_are_named_with_their_remedy() {
    let output = studio_command(&Desk::new(), "--no-open").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["cargo xtask web"],
    );
}
