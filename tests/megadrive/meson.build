core_tests += {'vdp': files('test-vdp.c')}

show_state = custom_target('show-state',
  input: 'show-state.s', output: ['show-state.bin', 'show-state.sym'], depfile: 'show-state.d',
  command: m68k_assemble)
benches += {'vdp': [files('../bench/bench-vdp.c'), show_state]}
