#include <isotick/tcp/invite.hpp>

#include "processes/processes.hpp"

namespace isotick::toy {
namespace {

using Usage = Processes;

TEST_F(Usage, TheDemoPlaysAgreesAndKeepsAnEarlierOnesFiles) {
  const Words demo{"demo", "--out", folder.path("demo")};
  Running first = start(demo);

  ASSERT_EQ(first.exit_code(), 0) << first.output();
  EXPECT_EQ(first.result("tick"), "3000");
  EXPECT_GT(std::stoi(first.result("jobs_completed")), 0);
  EXPECT_EQ(start(demo).exit_code(), 2);
}

TEST_F(Usage, TheDrillLeavesAReportOfThePlantedTick) {
  const std::string treeless = "type octile\nheight 2\nwidth 6\nmap\n...@@@\n...@@@\n";
  Running drill = start({"demo", "--desync-drill", "--map", folder.write("a \"b\".map", treeless)});
  ASSERT_EQ(drill.exit_code(), 0) << drill.output();

  const replay::Replay report = *replay::Replay::open(drill.result("report"));
  EXPECT_EQ(std::to_string(report.last_tick()), drill.result("planted_tick"));
  EXPECT_EQ(report.stretches().back().evidence.size(), 2U);

  const std::string in_the_way = folder.write("host.log", treeless);
  EXPECT_EQ(start({"demo", "--map", in_the_way, "--out", folder.path(), "--force"}).exit_code(), 2);
  EXPECT_EQ(folder.read("host.log"), treeless);
}

TEST_F(Usage, SecretsStayInFilesThatOnlyTheirUserReads) {
  Running the_host = host({"--log-json", "--admin-invite-file", folder.path("admin")});
  Running ann = join("Ann\x1b[2J", {"--key-file", folder.path("key")});
  ASSERT_TRUE(plays_on());
  expect_clean_end(the_host, {&ann});

  using std::filesystem::perms;
  for (const char* name : {"invite", "admin", "key", "match.replay.keys"}) {
    EXPECT_EQ(std::filesystem::status(folder.path(name)).permissions(),
              perms::owner_read | perms::owner_write);
  }

  const std::string line = folder.read("invite");
  const std::string logs = the_host.output() + ann.output();
  EXPECT_THAT(logs, Not(HasSubstr(line.substr(line.size() - 40, 30))));
  EXPECT_THAT(logs, Not(HasSubstr("\x1b")));
  EXPECT_THAT(logs, HasSubstr("tick_mean_us"));
}

TEST_F(Usage, AnInviteSavedOnWindowsWorksAndOldKeysAreRemoved) {
  namespace fs = std::filesystem;
  fs::create_directories(folder.path("state/isotick"));
  const auto key_aged = [&](const std::string& name, int days) {
    std::string path = folder.write("state/isotick/" + name, "sixteen  letters");
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::days{days});
    return path;
  };
  const std::string old = key_aged("0123456789abcdef-1.key", 91);
  const std::vector kept{key_aged("0123456789abcdef-2.key", 91), key_aged("mine.key", 91),
                         key_aged("0123456789abcdef-3.key", 89)};
  const replay::SharedStorage in_use = *replay::reopen_file(kept.front());

  Running the_host = host({"--ticks", "10"});
  const std::string line = folder.read("invite");
  folder.write("invite", "\xef\xbb\xbf" + line.substr(0, line.size() - 1) + "  \r\n\r\n");
  EXPECT_EQ(join("Ann").result("tick"), "10");

  EXPECT_FALSE(fs::exists(old));
  for (const std::string& path : kept) EXPECT_TRUE(fs::exists(path)) << path;
}

TEST_F(Usage, AnAdminTypesChatAndCommands) {
  Running the_host = host({"--admin-invite-file", folder.path("admin")});
  Running ann = join("Ann");
  ASSERT_TRUE(plays_on());
  const std::string old_invite = folder.read("invite");

  Running admin = start_program(
      {"/bin/sh", "-c", R"(exec "$0" join --spectate --console "$1" <"$2")", ISOTICK_PROGRAM,
       folder.read("admin"), folder.write("typed", "goodbye\r\n/revoke player\n/kick 1")});

  EXPECT_EQ(ann.exit_code(), 2);
  EXPECT_THAT(ann.output(), HasSubstr("chat from player: goodbye"));
  EXPECT_THAT(ann.output(), HasSubstr("kicked"));
  EXPECT_EQ(ann.result("ok"), "false");
  EXPECT_TRUE(admin.says("player joins"));
  EXPECT_THAT(admin.output(), Not(HasSubstr("tick 0:")));
  EXPECT_TRUE(eventually([&] { return folder.read("invite") != old_invite; }));
  expect_clean_end(the_host, {});
}

TEST_F(Usage, ABadInviteIsBadInputAndAMissingHostIsTheNetworksFault) {
  Running the_host = host();
  tcp::Invite forged = *tcp::parse_invite(folder.read("invite"));
  forged.secret[0] ^= 1;

  EXPECT_EQ(start({"join", folder.read("invite").substr(0, 100)}).exit_code(), 2);
  EXPECT_EQ(start({"join", to_string(forged), "--record", folder.path("never")}).exit_code(), 2);
  EXPECT_FALSE(std::filesystem::exists(folder.path("never")));

  the_host.end_with(SIGTERM);
  EXPECT_EQ(join("Ann", {"--patience", "0"}).exit_code(), 3);
}

TEST_F(Usage, AHostRefusesToOverwriteAndLeavesNothingBehind) {
  const std::string precious = folder.write("precious", "keep me");

  for (const Words& flags :
       std::vector<Words>{{"--record", precious, "--invite-file", invite},
                          {"--record", record, "--invite-file", precious},
                          {"--record", precious, "--resume"},
                          {"--record", record, "--resume", "--invite-file", precious},
                          {"--record", record, "--invite-file", record},
                          {"--record", scenario, "--force"},
                          {"--record", record, "--listen", "localhost:99999"},
                          {"--resume"}}) {
    Running refused = start(Words{"host", scenario} + flags);
    EXPECT_EQ(refused.exit_code(), 2) << refused.output();
  }

  EXPECT_EQ(folder.read("precious"), "keep me");
  for (const std::string& path : {record, record + ".keys", precious + ".keys", invite}) {
    EXPECT_FALSE(std::filesystem::exists(path)) << path;
  }
}

TEST_F(Usage, NoOutputMayBeAnInputOrAnotherOutputEvenByForce) {
  ASSERT_EQ(start({"run", scenario, "--ticks", "5", "--record", record}).exit_code(), 0);
  const std::string before = folder.read("match.replay") + folder.read("match.toml");

  const std::string fresh = folder.path("fresh");
  const std::string to_fresh = folder.path("to-fresh");
  const std::string twin = folder.path("twin");
  std::filesystem::create_symlink("fresh", to_fresh);
  std::filesystem::create_hard_link(record, twin);
  folder.write("invite", "keep me");

  for (const Words& words :
       std::vector<Words>{{"run", scenario, "--record", fresh, "--log-file", fresh},
                          {"run", scenario, "--record", fresh, "--log-file", to_fresh},
                          {"run", scenario, "--log-file", scenario},
                          {"run", record, "--record", record},
                          {"run", record, "--log-file", twin},
                          {"host", record, "--log-file", record},
                          {"host", record, "--record", record, "--log-file", record},
                          {"host", scenario, "--record", fresh, "--log-file", fresh + ".keys"},
                          {"host", scenario, "--invite-file", fresh, "--log-file", fresh},
                          {"join", "--invite-file", invite, "--log-file", invite},
                          {"join", "--invite-file", invite, "--record", fresh, "--key-file", fresh},
                          {"view", scenario, "--no-browser", "--record", scenario},
                          {"view", "--invite-file", invite, "--no-browser", "--record", invite},
                          {"cut", record, "--to", "2", "--out", record},
                          {"verify", record, "--junit", twin},
                          {"check", scenario, "--junit", scenario}}) {
    Running refused = start(words + Words{"--force"});
    EXPECT_EQ(refused.exit_code(), 2);
    EXPECT_THAT(refused.output(), HasSubstr("is named twice")) << testing::PrintToString(words);
  }
  EXPECT_EQ(
      start({"host", scenario, "--record", fresh, "--resume", "--log-file", record}).exit_code(),
      2);

  EXPECT_EQ(folder.read("match.replay") + folder.read("match.toml"), before);
  EXPECT_EQ(folder.read("invite"), "keep me");
  EXPECT_FALSE(std::filesystem::exists(fresh));
}

TEST_F(Usage, ATypedSaveReplacesAFileByForceButNeverOneInUse) {
  const std::string old = folder.write("old", "replace me");
  const std::string typed =
      folder.write("typed", "/save " + scenario + "\n/save " + old + "\n/quit");

  Running the_host =
      start_program({"/bin/sh", "-c", R"(exec "$0" host --force --console "$1" <"$2")",
                     ISOTICK_PROGRAM, scenario, typed});

  EXPECT_EQ(the_host.exit_code(), 0) << the_host.output();
  EXPECT_TRUE(replay::is_replay_file(old));
  EXPECT_FALSE(replay::is_replay_file(scenario));
}

TEST_F(Usage, ASecondHostCannotWriteToTheFirstOnesReplay) {
  Running the_host = host({"--players", "0"});
  Running second = start({"host", record});

  EXPECT_EQ(second.exit_code(), 2);
  EXPECT_THAT(second.output(), HasSubstr("another process"));
  expect_clean_end(the_host, {});
}

}  // namespace
}  // namespace isotick::toy
