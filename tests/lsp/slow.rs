//! Checks that would never end.

use serde_json::json;

use super::client::{Client, GAME};

/// A count is given up once it passes the claim, so the claim is large.
const ENDLESS: &str =
    "board 5x5\npiece A a = RW\nsetup { A a1 b1 }\nexpect perft 40 = 1000000000000000\n";

#[test]
fn an_endless_check_holds_up_nothing_and_is_not_heard_after_a_change() {
    let mut client = Client::new();
    client.open(GAME, ENDLESS);
    client.next(|message| message.to_string().contains("redundant-term"));
    let position = json!({ "position": { "line": 1, "character": 8 } });
    assert!(client.about("hover", GAME, position).is_object());

    (2..20).for_each(|version| client.change(GAME, version, &format!("{ENDLESS}# {version}")));
    client.change(GAME, 20, "piece A a = rokk");
    while client.published(GAME)["version"] != 20 {}
    client.close(GAME);
    // The clearing is all that follows, but for more of the last version's findings.
    while let Some(version) = client.published(GAME).get("version") {
        assert_eq!(version, 20);
    }
}

#[cfg(target_os = "linux")]
mod processes {
    use super::*;

    /// The processes that the server has started and not yet buried.
    fn workers(client: &Client) -> Vec<String> {
        let parent = format!("\nPPid:\t{}\n", client.server.id());
        let all = std::fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().file_name());
        all.filter_map(|id| id.into_string().ok())
            .filter(|id| status(id).contains(&parent))
            .collect()
    }

    fn status(id: &str) -> String {
        std::fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default()
    }

    /// The one worker of a version, once it has told its early findings.
    fn worker(client: &mut Client, version: i32) -> String {
        while client.published(GAME)["version"] != version {}
        let [worker] = workers(client).try_into().unwrap();
        worker
    }

    #[test]
    fn abandoned_checks_end_even_if_the_server_is_killed() {
        let mut client = Client::new();
        client.open(GAME, ENDLESS);
        let first = worker(&mut client, 1);
        (2..=9).for_each(|version| client.change(GAME, version, ENDLESS));
        let last = worker(&mut client, 9);
        assert_ne!(first, last);

        client.server.kill().unwrap();
        let has_ended = (0..12_000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            let status = status(&last);
            status.is_empty() || status.contains("(zombie)")
        });
        assert!(has_ended);
    }

    #[test]
    fn a_check_that_dies_does_not_pass_for_a_clean_one() {
        let mut client = Client::new();
        client.open(GAME, ENDLESS);
        let kill = format!("kill {}", worker(&mut client, 1));
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let told = client.next(|message| message.to_string().contains("was not finished"));
        assert_eq!(told["params"]["version"], 1);
    }
}
