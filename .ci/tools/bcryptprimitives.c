/* Go's runtime takes its random numbers from this DLL, which Windows has had since
 * Windows 8. Wine lacks it before 8.15, so this stands in for it there. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }
