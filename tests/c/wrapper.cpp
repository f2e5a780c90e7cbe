// The C++ wrapper. Runs in a folder with page.txt, export.ris and catalogue.index.
#include <algorithm>
#include <fstream>
#include <shoshi.hpp>

#include "check.h"

template <class Call> static uint32_t status_of(Call call) {
    try {
        call();
    } catch (const shoshi::error &error) {
        CHECK(*error.what());
        return error.status();
    }
    return SHOSHI_OK;
}

static void spans_are_iterable_views() {
    shoshi::parser parser;
    auto spans = parser.parse(ENGLISH, shoshi::confidence::yes);
    auto year = std::find_if(spans.begin(), spans.end(), [](auto span) { return span.label == shoshi::label::year; });
    CHECK(year != spans.end() && (*year).text == "1970" && spans.confidence() > 0);
    CHECK(parser.parse(u"" JAPANESE)[0].text == u"𠮷田太郎");
    CHECK(shoshi::name(shoshi::label::note) == "note");
}

static void failures_are_exceptions() {
    shoshi::parser parser(shoshi::model(), 10);
    CHECK(status_of([&] { parser.parse(ENGLISH); }) == SHOSHI_ERROR_LIMIT);
    CHECK(status_of([] { shoshi::model("missing.model"); }) == SHOSHI_ERROR_NOT_FOUND);
    shoshi::parser moved = std::move(parser);
    CHECK(status_of([&] { parser.parse(""); }) == SHOSHI_ERROR_NULL && moved.parse("").empty());
}

static void a_page_becomes_linked_records() {
    shoshi::extractor extractor;
    std::ifstream page("page.txt");
    for (std::string line; std::getline(page, line);) extractor.add_line(line);
    extractor.finish();

    shoshi::bibliography list;
    extractor.take(list);
    list.add("\xff");
    list.link(shoshi::catalogue("catalogue.index"));
    CHECK(list.size() == 5 && list[4].error && list[0].match->id == std::string_view("codd"));
    CHECK(std::count_if(list.begin(), list.end(), [](auto &reference) { return reference.match; }) == 2);
    CHECK(shoshi::spans_of(list[0])[0].text == "1");
    CHECK(list.to(shoshi::format::ris).find("TY  - JOUR") == 0);
}

static void files_are_read_deduplicated_and_indexed() {
    shoshi::bibliography list(shoshi::model().with_lists(MODELS "/lists.model"));
    list.read_file("page.txt");
    list.read(ENGLISH, shoshi::plain::lines);
    list.dedupe();
    CHECK(list.size() == 5 && list[4].cluster == list[0].cluster);
    list.dedupe(shoshi::duplicates::drop);
    CHECK(list.size() == 4);

    std::filesystem::path index(u"目録.index");
    CHECK(shoshi::build_index({"export.ris"}, index).count == 0);
    CHECK(std::filesystem::exists(index) && shoshi::catalogue(index).size() == 2);
}

int main() {
    RUN(spans_are_iterable_views);
    RUN(failures_are_exceptions);
    RUN(a_page_becomes_linked_records);
    RUN(files_are_read_deduplicated_and_indexed);
}
