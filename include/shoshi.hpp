// Shoshi for C++17: owning handles over shoshi.h, with failures as exceptions. The threading rules, and how long
// each result lasts, are those of the C call behind it. SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef SHOSHI_HPP
#define SHOSHI_HPP

#include <shoshi.h>

#include <filesystem>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace shoshi {

class error : public std::runtime_error {
  public:
    error(uint32_t status, const char *message) : std::runtime_error(message), status_(status) {}

    // A SHOSHI_ERROR_ value.
    uint32_t status() const noexcept { return status_; }

  private:
    uint32_t status_;
};

// clang-format off
enum class label : uint32_t {
    marker, author, editor, translator, title, journal, conference, booktitle, series, volume, issue, pages,
    year, month, day, publisher, institution, location, edition, genre, doi, url, identifier, note,
    accessed, court, section, version, archive, shelfmark,
};
// clang-format on
enum class format : uint32_t { jsonl, csl, bibtex, biblatex, ris, tei, jats, csv };
enum class confidence : uint32_t { no = 0, yes = SHOSHI_CONFIDENCE };
enum class opening : uint32_t { map = 0, copy = SHOSHI_COPY };
enum class values : uint32_t { printed = 0, corrected = SHOSHI_CORRECTED };
// What plain text is: pages on which to find references, or a reference a line.
enum class plain : uint32_t { pages = 0, lines = SHOSHI_LINES };
enum class duplicates : uint32_t { keep = 0, drop = SHOSHI_UNIQUE };

using box = shoshi_box;
using record = shoshi_record;
using reference = shoshi_reference;

inline std::string_view name(label kind) noexcept {
    const char *text = shoshi_label_name(static_cast<uint32_t>(kind));
    return text ? text : "";
}

namespace detail {

// A path as the library takes it, which on Windows is UTF-8.
inline std::string bytes_of(const std::filesystem::path &path) {
#ifdef _WIN32
    auto utf8 = path.u8string();
    return {utf8.begin(), utf8.end()};
#else
    return path.native();
#endif
}

template <class T, void (*Free)(T *)> class handle {
  public:
    // The C handle, which stays ours. It is null after a move, and calls then throw.
    T *get() const noexcept { return pointer_.get(); }

  protected:
    // `create` takes the place for the handle and a buffer for its message.
    template <class Create> explicit handle(Create create) {
        T *created = nullptr;
        char message[1024] = "";
        if (uint32_t status = create(&created, message, sizeof message)) {
            throw error(status, *message ? message : shoshi_status_message(status));
        }
        pointer_.reset(created);
    }

  private:
    struct deleter {
        void operator()(T *pointer) const noexcept { Free(pointer); }
    };
    std::unique_ptr<T, deleter> pointer_;
};

template <class T, void (*Free)(T *), const char *(*Error)(const T *)> class worker : public handle<T, Free> {
  protected:
    using handle<T, Free>::handle;

    void check(uint32_t status) const {
        if (status != SHOSHI_OK) throw error(status, Error(this->get()));
    }
};

// Walks anything that has operator[].
template <class Items, class Item> class iterator {
  public:
    using iterator_category = std::input_iterator_tag;
    using value_type = std::decay_t<Item>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Item;

    iterator() = default;
    iterator(Items *items, size_t index) noexcept : items_(items), index_(index) {}
    Item operator*() const { return (*items_)[index_]; }
    iterator &operator++() noexcept { return ++index_, *this; }
    iterator operator++(int) noexcept { return {items_, index_++}; }
    bool operator==(const iterator &other) const noexcept { return index_ == other.index_; }
    bool operator!=(const iterator &other) const noexcept { return index_ != other.index_; }

  private:
    Items *items_ = nullptr;
    size_t index_ = 0;
};

} // namespace detail

template <class Char> struct basic_span {
    shoshi::label label;
    std::basic_string_view<Char> text;
    // In code units of the reference.
    size_t start, end;
    float confidence;
};

// The fields of one reference. It views the caller's text, and lasts until its parser's next parse.
template <class Char> class basic_spans {
  public:
    using iterator = detail::iterator<const basic_spans, basic_span<Char>>;

    basic_spans(std::basic_string_view<Char> text, const shoshi_span *items, size_t count, float whole) noexcept
        : text_(text), items_(items), count_(count), confidence_(whole) {}

    basic_span<Char> operator[](size_t position) const {
        const shoshi_span &item = items_[position];
        auto text = text_.substr(item.start, item.end - item.start);
        return {static_cast<label>(item.label), text, item.start, item.end, item.confidence};
    }
    size_t size() const noexcept { return count_; }
    bool empty() const noexcept { return count_ == 0; }
    iterator begin() const noexcept { return {this, 0}; }
    iterator end() const noexcept { return {this, count_}; }

    // The probability that every field is right, or 0 where it was not asked for.
    float confidence() const noexcept { return confidence_; }

  private:
    std::basic_string_view<Char> text_;
    const shoshi_span *items_;
    size_t count_;
    float confidence_;
};

using span = basic_span<char>;
using spans = basic_spans<char>;

inline spans spans_of(const reference &of) noexcept {
    return {{of.text, of.length}, of.spans, of.span_count, of.confidence};
}

class model : public detail::handle<shoshi_model, shoshi_model_free> {
  public:
    // The default model.
    model() : handle([](auto out, auto...) { return shoshi_model_default(out); }) {}

    explicit model(const std::filesystem::path &path, const std::filesystem::path &dictionary = {},
                   opening how = opening::map)
        : handle([&](auto... results) {
              std::string file = detail::bytes_of(path), words = detail::bytes_of(dictionary);
              return shoshi_model_open_with(file.c_str(), words.empty() ? nullptr : words.c_str(),
                                            static_cast<uint32_t>(how), results...);
          }) {}

    // The same model, which finds references on pages with a file from `shoshi train-lists`.
    model with_lists(const std::filesystem::path &path) const { return {*this, detail::bytes_of(path)}; }

  private:
    model(const model &base, const std::string &lists)
        : handle([&](auto... results) { return shoshi_model_with_lists(base.get(), lists.c_str(), results...); }) {}
};

class parser : public detail::worker<shoshi_parser, shoshi_parser_free, shoshi_parser_error> {
  public:
    explicit parser(const model &from = model(), size_t limit = SHOSHI_DEFAULT_LIMIT)
        : worker(
              [&](auto out, auto...) { return shoshi_parser_with_limit(from.get(), limit, SHOSHI_CONFIDENCE, out); }) {}

    spans parse(std::string_view text, confidence wanted = confidence::no) & {
        return run(shoshi_parser_parse, text, text.data(), wanted);
    }

    basic_spans<char16_t> parse(std::u16string_view text, confidence wanted = confidence::no) & {
        return run(shoshi_parser_parse_utf16, text, reinterpret_cast<const uint16_t *>(text.data()), wanted);
    }

  private:
    template <class Parse, class Char, class Unit>
    basic_spans<Char> run(Parse call, std::basic_string_view<Char> text, const Unit *units, confidence wanted) {
        const shoshi_span *items;
        size_t count;
        check(call(get(), units, text.size(), static_cast<uint32_t>(wanted), &items, &count));
        return {text, items, count, shoshi_parser_confidence(get())};
    }
};

class catalogue : public detail::handle<shoshi_index, shoshi_index_free> {
  public:
    // Opens a file that `shoshi index` wrote.
    explicit catalogue(const std::filesystem::path &path, opening how = opening::map)
        : handle([&](auto... results) {
              return shoshi_index_open(detail::bytes_of(path).c_str(), static_cast<uint32_t>(how), results...);
          }) {}

    size_t size() const noexcept { return shoshi_index_count(get()); }
};

// The records that could not be read, and what is wrong with the first.
struct skipped {
    size_t count;
    std::string first;
};

// Indexes files of records, for a `catalogue` to open.
inline skipped build_index(const std::vector<std::filesystem::path> &catalogues, const std::filesystem::path &index) {
    std::vector<std::string> names;
    std::vector<const char *> pointers;
    for (const auto &path : catalogues) names.push_back(detail::bytes_of(path));
    for (const auto &path : names) pointers.push_back(path.c_str());
    size_t count;
    char message[1024];
    uint32_t status = shoshi_index_build(pointers.data(), pointers.size(), detail::bytes_of(index).c_str(), &count,
                                         message, sizeof message);
    if (status != SHOSHI_OK) throw error(status, message);
    return {count, message};
}

class bibliography : public detail::worker<shoshi_bibliography, shoshi_bibliography_free, shoshi_bibliography_error> {
  public:
    using iterator = detail::iterator<bibliography, const reference &>;

    explicit bibliography(const model &from = model())
        : worker([&](auto out, auto...) { return shoshi_bibliography_new(from.get(), out); }) {}

    // Text that is refused is appended too, with its `error` set.
    void add(std::string_view text, confidence wanted = confidence::yes) {
        uint32_t status = shoshi_bibliography_add(get(), text.data(), text.size(), static_cast<uint32_t>(wanted));
        if (status != SHOSHI_ERROR_ENCODING && status != SHOSHI_ERROR_LIMIT) check(status);
    }

    // Appends the references of a document, such as a PDF, or the records of an export.
    void read(std::string_view bytes, plain text = plain::pages) {
        check(shoshi_bibliography_read(get(), bytes.data(), bytes.size(), reading(text)));
    }
    void read_file(const std::filesystem::path &path, plain text = plain::pages) {
        check(shoshi_bibliography_read_file(get(), detail::bytes_of(path).c_str(), reading(text)));
    }

    // The encoding of the text that is read from now on, such as "shift_jis".
    void set_encoding(const std::string &name) { check(shoshi_bibliography_set_encoding(get(), name.c_str())); }

    // Gives the references to one work the same `cluster`.
    void dedupe(duplicates which = duplicates::keep) {
        check(shoshi_bibliography_dedupe(get(), static_cast<uint32_t>(which)));
    }

    void link(const catalogue &works, float threshold = static_cast<float>(SHOSHI_DEFAULT_THRESHOLD)) {
        check(shoshi_bibliography_link(get(), works.get(), threshold));
    }

    std::string to(format kind, values which = values::printed) {
        const char *text;
        size_t length;
        check(shoshi_bibliography_export(get(), static_cast<uint32_t>(kind), static_cast<uint32_t>(which), &text,
                                         &length));
        return {text, length};
    }

    void clear() { check(shoshi_bibliography_clear(get())); }

    // It lasts until the bibliography is linked, de-duplicated, cleared or destroyed.
    const reference &operator[](size_t position) {
        const reference *found;
        check(shoshi_bibliography_get(get(), position, &found));
        return *found;
    }
    size_t size() const noexcept { return shoshi_bibliography_count(get()); }
    bool empty() const noexcept { return size() == 0; }
    iterator begin() noexcept { return {this, 0}; }
    iterator end() noexcept { return {this, size()}; }

  private:
    static uint32_t reading(plain text) noexcept { return static_cast<uint32_t>(text) | SHOSHI_CONFIDENCE; }
};

class extractor : public detail::worker<shoshi_extractor, shoshi_extractor_free, shoshi_extractor_error> {
  public:
    explicit extractor(const model &from = model())
        : worker([&](auto out, auto...) { return shoshi_extractor_new(from.get(), out); }) {}

    void add_line(std::string_view text, std::optional<box> place = {}) {
        check(shoshi_extractor_add_line(get(), text.data(), text.size(), place ? &*place : nullptr));
    }
    void add_word(std::string_view text, std::optional<box> place = {}) {
        check(shoshi_extractor_add_word(get(), text.data(), text.size(), place ? &*place : nullptr));
    }
    void end_line() { check(shoshi_extractor_end_line(get())); }
    void end_page() { check(shoshi_extractor_end_page(get())); }
    void finish() { check(shoshi_extractor_finish(get())); }
    void read(std::string_view document) { check(shoshi_extractor_read(get(), document.data(), document.size())); }
    void take(bibliography &into) { check(shoshi_extractor_take(get(), into.get())); }
};

} // namespace shoshi

#endif
