# The C and C++ interfaces, as installed.
make -s test-c
