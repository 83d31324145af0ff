#include "results/report/junit.hpp"

#include <fmt/format.h>

#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

// By JunitStatus: the child of a case that has that status, and the attribute that counts them.
constexpr std::array status_elements{"system-out", "failure", "error", "skipped"};
constexpr std::array status_counters{"", "failures", "errors", "skipped"};

// XML cannot hold control characters or invalid UTF-8, even escaped.
void set_text_attribute(pugi::xml_node node, const char* name, const std::string& text) {
  node.append_attribute(name) = printable(text).c_str();
}

pugi::xml_node append_counted(pugi::xml_node parent, const char* element, const std::string& name) {
  pugi::xml_node node = parent.append_child(element);
  set_text_attribute(node, "name", name);
  for (const char* counter : {"tests", "failures", "errors", "skipped"}) {
    node.append_attribute(counter) = 0;
  }
  return node;
}

void count_case(pugi::xml_node group, JunitStatus status) {
  for (const char* name : {"tests", status_counters.at(static_cast<size_t>(status))}) {
    if (pugi::xml_attribute counter = group.attribute(name)) counter = counter.as_ullong() + 1;
  }
}

void append_case(pugi::xml_node suite, const JunitCase& test) {
  pugi::xml_node node = suite.append_child("testcase");
  set_text_attribute(node, "classname", test.classname);
  set_text_attribute(node, "name", test.name);
  if (test.seconds) set_text_attribute(node, "time", fmt::format("{:.6f}", *test.seconds));

  // Jenkins shows the attribute and GitLab the body, so the message goes in both.
  std::string body = test.message.empty() ? "" : printable(test.message) + '\n';
  for (const std::string& line : test.details) body += printable(line) + '\n';
  if (test.status == JunitStatus::passed && body.empty()) return;
  pugi::xml_node child = node.append_child(status_elements.at(static_cast<size_t>(test.status)));
  if (test.status != JunitStatus::passed) set_text_attribute(child, "message", test.message);
  child.text() = body.c_str();
}

}  // namespace

std::string junit_document(const std::vector<JunitSuite>& suites) {
  pugi::xml_document document;
  const pugi::xml_node root = append_counted(document, "testsuites", "puzzlebench");
  for (const JunitSuite& suite : suites) {
    const pugi::xml_node node = append_counted(root, "testsuite", suite.name);
    for (const JunitCase& test : suite.cases) {
      append_case(node, test);
      count_case(node, test.status);
      count_case(root, test.status);
    }
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace puzzlebench
