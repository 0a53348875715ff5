/* libFuzzer's way in. PF_FUZZ names the target. */
#include "pf-fuzz.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static const PfFuzzTarget *
find_target (const char *name)
{
  for (const PfFuzzTarget *const *table = PF_FUZZ_TABLES; *table != NULL; table++)
    for (const PfFuzzTarget *target = *table; target->name != NULL; target++)
      if (g_strcmp0 (target->name, name) == 0)
        return target;
  g_error ("Set PF_FUZZ to the name of a folder in tests/fuzz/inputs");
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);

  find_target (g_getenv ("PF_FUZZ"))->run (input);
  return 0;
}
