// The calls of OpenCV that cogvis uses. Each char* result is null, or an error that the caller frees.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Packed samples of 1 or 2 bytes, in RGB order. OpenCV owns them until release.
typedef struct {
  int w, h, channels, sample_bytes;
  void *samples, *owner;
} matrix;
void release(matrix);

void use_calling_thread(void);

typedef enum { BGR = 1, BGRA, RGBA, UYVY, YUYV, NV12, NV21, RGGB, BGGR, GBRG, GRBG } layout;
char *to_rgb(uint8_t *to, int w, int h, uint8_t *from, int rows, int channels, layout);
char *decode(matrix *, uint8_t *data, int size, bool opaque);

char *cascade_open(void **cascade, const char *path);
// Each row of boxes is x, y, w and h, in 4 bytes each.
char *cascade_detect(matrix *boxes, void *cascade, uint8_t *grey, int w, int h, int min_px, int max_px, double step, int neighbours);
void cascade_close(void *cascade);

typedef struct { double w, h, rate_hz; } capture_state;
// A size of zero leaves a camera's own. The capture stays null if it does not open.
char *capture_open(void **capture, const char *name, bool camera, int w, int h);
char *capture_read(matrix *, double *position_ms, void *capture);
capture_state capture_tell(void *capture);
void capture_close(void *capture);

char *writer_open(void **writer, const char *path, const char *codec, double rate_hz, int w, int h);
char *writer_write(void *writer, uint8_t *rgb, int w, int h);
void writer_close(void *writer);

#ifdef __cplusplus
}
#endif
