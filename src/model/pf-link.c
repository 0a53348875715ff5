#include "pf-link.h"

const PfType pf_link_type = {
  "link",
  sizeof (PfLink),
  (const PfField[]){
      PF_FIELD (PfLink, path, STRING),
      { 0 },
  },
};
