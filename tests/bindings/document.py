import sys

import shoshi

references = shoshi.Bibliography()
references.read_file(sys.argv[1])
print(references.export("bibtex"))
