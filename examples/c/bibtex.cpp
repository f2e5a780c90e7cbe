// Turns the references on standard input, one a line, into BibTeX. With an index as its argument, it writes the
// catalogue's record for each reference that it finds there.
#include <iostream>
#include <shoshi.hpp>

int main(int argc, char **argv) try {
    shoshi::bibliography references;
    for (std::string line; std::getline(std::cin, line);) references.add(line);
    if (argc > 1) references.link(shoshi::catalogue(argv[1]));

    for (const shoshi::reference &reference : references) {
        if (reference.error) std::cerr << "left out: " << reference.error << '\n';
    }
    std::cout << references.to(shoshi::format::bibtex, shoshi::values::corrected);
} catch (const shoshi::error &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
