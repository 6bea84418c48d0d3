/* Taking frames back from processes and files. */
#pragma once

/* Evicts every page that can be, leaving the page cache and the swap cache empty. */
void reclaim_all(void);
