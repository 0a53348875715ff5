#include "pf-fuzz.h"

const PfFuzzTarget pf_fuzz_data_targets[] = {
  { 0 },
};
