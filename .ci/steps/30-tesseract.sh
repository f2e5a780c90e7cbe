# From a page image to BibTeX in one process, in English and Japanese.
.ci/apt cmake g++ pkg-config libtesseract-dev libleptonica-dev tesseract-ocr-eng tesseract-ocr-jpn \
    pango1.0-tools fonts-liberation fonts-noto-cjk
make -s stage-library
examples/tesseract/test.sh "$PWD/build/$PROFILE/stage"
