core_tests += {'assembly': files('test-assembly.c')}
