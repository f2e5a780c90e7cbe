// From page images to BibTeX in one process: Tesseract reads each page, and Shoshi takes its words and their boxes.
//
//     scan eng page-1.png page-2.png > references.bib
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

#include <leptonica/allheaders.h>
#include <shoshi.hpp>
#include <tesseract/baseapi.h>
#include <tesseract/resultiterator.h>

namespace {

void recognise(tesseract::TessBaseAPI &engine, const char *path) {
    const auto destroy = [](Pix *pixels) { pixDestroy(&pixels); };
    const std::unique_ptr<Pix, decltype(destroy)> image(pixRead(path), destroy);
    if (!image) throw std::runtime_error(std::string(path) + " is not an image that can be read");
    engine.SetImage(image.get());
    if (engine.Recognize(nullptr) != 0) throw std::runtime_error(std::string(path) + " could not be recognised");
}

void add_page(tesseract::TessBaseAPI &engine, shoshi::extractor &extractor) {
    using tesseract::RIL_TEXTLINE, tesseract::RIL_WORD;
    const std::unique_ptr<tesseract::ResultIterator> word(engine.GetIterator());
    for (bool is_left = word != nullptr; is_left; is_left = word->Next(RIL_WORD)) {
        const std::unique_ptr<char[]> text(word->GetUTF8Text(RIL_WORD));
        int left, top, right, bottom;
        if (!text || !word->BoundingBox(RIL_WORD, &left, &top, &right, &bottom)) continue;
        extractor.add_word(text.get(), shoshi::box{float(left), float(top), float(right), float(bottom)});
        if (word->IsAtFinalElement(RIL_TEXTLINE, RIL_WORD)) extractor.end_line();
    }
    extractor.end_page();
}

} // namespace

int main(int argc, char **argv) try {
    if (argc < 3) throw std::runtime_error("usage: scan LANGUAGES IMAGE...   (such as: scan jpn+eng page.png)");
    tesseract::TessBaseAPI engine;
    if (engine.Init(nullptr, argv[1]) != 0) throw std::runtime_error(std::string("Tesseract lacks ") + argv[1]);
    // The library's own default takes the page for a single block of text.
    engine.SetPageSegMode(tesseract::PSM_AUTO);

    shoshi::extractor extractor;
    for (int page = 2; page < argc; ++page) {
        recognise(engine, argv[page]);
        add_page(engine, extractor);
    }
    extractor.finish();

    shoshi::bibliography references;
    extractor.take(references);
    std::cout << references.to(shoshi::format::bibtex);
} catch (const std::exception &error) {
    std::cerr << "scan: " << error.what() << '\n';
    return 1;
}
