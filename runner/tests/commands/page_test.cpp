// The page in a real browser, which is worked with its keyboard, mouse, history and printer through
// the Chrome DevTools Protocol.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>

#include "core/base/files.hpp"
#include "core/base/spawn.hpp"
#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Browser {
 public:
  explicit Browser(const std::string& executable) {
    const Pipe commands = Pipe::open();
    Pipe replies = Pipe::open();
    const Descriptor log = create_file("browser.log");
    // It speaks the protocol on descriptors 3 and 4, and will not start as root in its sandbox.
    process_ =
        Launch{.arguments = {"sh", "-c", R"(exec "$@" 3<&0 4>&1 </dev/null >&2)", "sh", executable,
                             "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                             "--disable-background-networking", "--disable-component-update",
                             "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
                             "--user-data-dir=profile", "--remote-debugging-pipe",
                             geteuid() == 0 ? "--no-sandbox" : "--headless"},
               .input = commands.read_end.get(),
               .output = replies.write_end.get(),
               .errors = log.get()}
            .start();
    commands_ = Descriptor(fcntl(commands.write_end.get(), F_DUPFD_CLOEXEC, 0));
    replies_ = std::move(replies.read_end);
    replies.write_end.close();
    const json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
    session_ =
        call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
    for (const char* method : {"Page.enable", "Runtime.enable", "Log.enable"}) call(method);
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  }

  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  // It ends when its commands do.
  ~Browser() {
    commands_.close();
    waitpid(process_, nullptr, 0);
  }

  json call(const std::string& method, const json& parameters = json::object()) {
    json command{{"id", ++last_id_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) command["sessionId"] = session_;
    write_all(commands_.get(), command.dump() + '\0', "the browser");
    while (true) {
      const json message = next_message();
      const std::string event = message.value("method", "");
      // The page's security policy turns any attempt at a request into such an entry too.
      if (event == "Runtime.exceptionThrown" || event == "Log.entryAdded") ADD_FAILURE() << message;
      if (message.value("id", 0) == last_id_) return message.value("result", json::object());
    }
  }

  // Null if the script throws.
  json evaluate(const std::string& script) {
    const json reply = call("Runtime.evaluate", {{"expression", script},
                                                 {"returnByValue", true},
                                                 {"awaitPromise", true},
                                                 {"userGesture", true}});
    return reply.value("/result/value"_json_pointer, json());
  }

  void press(const std::string& key, int code) {
    for (const char* type : {"rawKeyDown", "keyUp"})
      call("Input.dispatchKeyEvent",
           {{"type", type}, {"key", key}, {"windowsVirtualKeyCode", code}});
  }

 private:
  json next_message() {
    while (unread_.find('\0') == std::string::npos) {
      std::array<char, 1 << 16> block{};
      const ssize_t got = ::read(replies_.get(), block.data(), block.size());
      if (got <= 0) throw std::runtime_error("the browser has ended");
      unread_.append(block.data(), got);
    }
    const size_t end = unread_.find('\0');
    json message = json::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);
    return message;
  }

  pid_t process_ = 0;
  Descriptor commands_, replies_;
  std::string session_, unread_;
  int last_id_ = 0;
};

class PageInBrowser : public Workbench {
 protected:
  static constexpr auto markup = "</script><img src=x onerror=f()>";

  void SetUp() override {
    Workbench::SetUp();
    const Words browsers = lines_of(shell("command -v chromium google-chrome").out);
    if (browsers.empty()) GTEST_SKIP() << "neither chromium nor google-chrome is installed";
    write("it's here/m.yaml", fmt::format(R"(
strategies:
  '{0}': {{plugin: '{1}'}}
  liar: {{plugin: '{1}', options: {{fault: wrong}}}}
corpora:
  - {{name: many, puzzle: sudoku, generate: {{family: easy, count: 600}},
     strategies: [naive, bitmask, lanes, '{0}']}}
  - {{name: few, puzzle: sudoku, generate: {{family: easy, count: 4}}, strategies: [lanes, liar]}}
  - {{name: maps, puzzle: roads, generate: {{family: comb, count: 4}}, strategies: [queue, naive]}}
)",
                                          markup, faulty_plugin));
    const Finished run = puzzlebench({"run", "it's here/m.yaml", "--out", "it's here/run"});
    ASSERT_EQ(run.status, 1) << run;
    write("page.html", fmt::format("{}<script>{}</script>", read("it's here/run/report.html"),
                                   read(source_dir + "/runner/tests/commands/page_probe.js")));
    write("other.html", "<!doctype html><link rel=icon href=data:,><p>Elsewhere");
    browser_.emplace(browsers.front());
    resize(1200);
    open("page.html");
  }

  void TearDown() override {
    browser_.reset();
    Workbench::TearDown();
  }

  void resize(int width) {
    browser_->call(
        "Emulation.setDeviceMetricsOverride",
        {{"width", width}, {"height", 900}, {"deviceScaleFactor", 1}, {"mobile", false}});
  }

  void await(const std::string& condition) {
    ASSERT_TRUE(eventually([&] { return js(condition) == true; })) << condition;
  }

  void await_page(const std::string& file) {
    await(fmt::format("location.href.includes('{}') && document.readyState === 'complete'", file));
  }

  void open(const std::string& file) {
    browser_->call("Page.navigate",
                   {{"url", "file://" + std::filesystem::absolute(file).string()}});
    await_page(file);
  }

  json js(const std::string& script) { return browser_->evaluate(script); }
  Words words(const std::string& script) { return js(script); }
  std::string text(const std::string& script) { return js(script); }

  std::optional<Browser> browser_;
};

TEST_F(PageInBrowser, DrawsAHistorysStepsAndKeepsSubjectsText) {
  const Finished report = puzzlebench(
      {"report", source_dir + "/runner/tests/fixtures/history-format-1", "--format", "html"});
  write("trend.html", fmt::format("{}<script>{}</script>", report.out,
                                  read(source_dir + "/runner/tests/commands/page_probe.js")));
  open("trend.html");
  for (const int width : {1200, 360}) {
    resize(width);
    await("'trend' in seenCharts() && document.documentElement.scrollWidth <= innerWidth");
    EXPECT_THAT(words("seenCharts().trend.labels"),
                ElementsAre("time", "new series, the corpus changed", "commits that fail",
                            testing::StartsWith("9.6% slower: c1fa2a5 Log <img"),
                            "answers broke: da91357 =Skip the first cell",
                            HasSubstr("answers fixed"), HasSubstr("faster")));
  }
  EXPECT_THAT(text("document.body.innerText"),
              HasSubstr("Log <img src=x onerror=f()> </script> | **each** try"));
  EXPECT_EQ(js("document.querySelectorAll('img, [onerror]').length"), 0);
  EXPECT_EQ(js("performance.getEntriesByType('resource').length"), 0);
}

TEST_F(PageInBrowser, DrawsEveryChartAndKeepsNamesText) {
  EXPECT_THAT(
      words("Object.keys(seenCharts()).sort()"),
      ElementsAre("cactus", "head-to-head", "latency", "memory", "overview", "profile", "times"));
  EXPECT_THAT(words("seenCharts().cactus.labels"),
              testing::UnorderedElementsAre("naive", "bitmask", "lanes (unbatched)",
                                            markup + std::string(" (unbatched)")));
  EXPECT_EQ(js("document.querySelectorAll('img, [onerror]').length"), 0);
  EXPECT_EQ(js("performance.getEntriesByType('resource').length"), 0);

  const json place = js("endOfRow('memory', 2)");
  browser_->call("Input.dispatchMouseEvent",
                 {{"type", "mouseMoved"}, {"x", place[0]}, {"y", place[1]}});
  await("tipIn('memory') !== ''");
  EXPECT_THAT(text("tipIn('memory')"),
              testing::StartsWith(text("shown('.results tbody th')[2].firstChild.textContent")));

  js("shown('.standings a')[1].click()");
  await("chosenAndShown().join() === 'few,few'");
  EXPECT_THAT(text("shown('.corpus')[0].innerText"), HasSubstr("Left out: liar (wrong"));

  resize(360);
  await("document.documentElement.scrollWidth <= innerWidth");
  EXPECT_THAT(words("shown('.results th .bad').map((one) => one.innerText)"),
              ElementsAre("4 wrong"));
}

TEST_F(PageInBrowser, KeepsTheFocusAndReturnsToItsChoices) {
  const std::string rivals = "shown('.head-to-head select').map((one) => one.selectedIndex)";
  js("shown('#corpus')[0].focus()");
  for (int presses = 0; presses < 2; ++presses) browser_->press("Tab", 9);
  for (int presses = 0; presses < 2; ++presses) browser_->press("ArrowDown", 40);
  EXPECT_EQ(js(rivals), json({0, 3}));
  EXPECT_EQ(js("document.activeElement === shown('.head-to-head select')[1]"), true);
  EXPECT_EQ(js("seenCharts()['head-to-head'].across"), js("document.activeElement.value"));
  EXPECT_THAT(text("shown('.losses')[0].innerText"),
              testing::ContainsRegex("worst on:\\s*#[0-9]+: "));
  for (int presses = 0; presses < 4; ++presses) browser_->press("ArrowUp", 38);
  EXPECT_EQ(js(rivals), json({0, 1})) << "a strategy cannot meet itself";
  browser_->press("ArrowDown", 40);

  js("shown('#corpus')[0].focus()");
  for (int presses = 0; presses < 2; ++presses) browser_->press("ArrowDown", 40);
  // With this the page is loaded anew, not kept whole in a cache.
  js("addEventListener('unload', () => {})");
  open("other.html");
  js("history.back()");
  await_page("page.html");
  EXPECT_THAT(words("chosenAndShown()"), ElementsAre("maps", "maps"));
  EXPECT_THAT(words("seenCharts().cactus.labels"), testing::UnorderedElementsAre("queue", "naive"));
  EXPECT_EQ(js("document.querySelectorAll('.head-to-head select')[1].selectedIndex"), 2);
}

TEST_F(PageInBrowser, PrintsEveryCorpusWithinTheWidthOfA4) {
  const json pdf =
      browser_->call("Page.printToPDF", {{"paperWidth", 8.27}, {"paperHeight", 11.69}});
  EXPECT_THAT(pdf.at("data").get<std::string>(), testing::StartsWith("JVBERi"));
  EXPECT_EQ(js("printed.places"), 1 + 6 + 4 + 6);
  EXPECT_EQ(js("printed.charts"), js("printed.places"));
  EXPECT_EQ(js("Object.keys(seenCharts()).length"), 7) << "the screen has its charts again";

  constexpr int a4_less_margins = 703;
  resize(a4_less_margins);
  js("dispatchEvent(new Event('beforeprint'))");
  browser_->call("Emulation.setEmulatedMedia", {{"media", "print"}});
  EXPECT_EQ(js("shown('.frame canvas').length"), js("printed.places"));
  EXPECT_THAT(
      words("shown('canvas, table, code').filter((one) => one.getBoundingClientRect().right > "
            "innerWidth).map((one) => one.outerHTML.slice(0, 60))"),
      testing::IsEmpty());
  EXPECT_EQ(js("getComputedStyle(shown('.board td')[0]).printColorAdjust"), "exact");
  EXPECT_EQ(js("shown('.chart').every((one) => getComputedStyle(one).breakInside === 'avoid')"),
            true);
}

TEST_F(PageInBrowser, GivesACommandThatReplaysEachFailure) {
  const Words commands = words("shown('.command code').map((one) => one.innerText)");
  ASSERT_EQ(commands.size(), 4);
  js("shown('.command button')[3].click()");
  await("shown('.command button')[3].innerText !== 'Copy'");
  EXPECT_EQ(js("getSelection().toString()"), commands[3]);
  const Finished replay =
      shell(fmt::format("mkdir away; cd away; PATH={}/bin:$PATH; {}", build_dir, commands[3]));
  EXPECT_EQ(replay.status, 1) << replay;
  EXPECT_THAT(replay.out, HasSubstr("liar failed on 1 instance of few"));
}

}  // namespace
}  // namespace puzzlebench
