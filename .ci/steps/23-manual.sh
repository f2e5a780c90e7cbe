# The README's C program, as a user builds it.
make -s test-manual
