#include "opencv.h"

#include <dlfcn.h>

#include <cstring>
#include <memory>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>
#include <opencv2/videoio.hpp>

namespace {

// An exception must not reach Go, where it would end the process.
char *guarded(auto call) try {
  call();
  return nullptr;
} catch (const cv::Exception &e) {
  return strdup(e.err.c_str());
} catch (const std::exception &e) {
  return strdup(e.what());
}

// The modules for files depend on 240 libraries, which would take a quarter of a second and 50 MB of every
// process. So they are loaded at their first use, from beside the core module.
template <class Function>
Function *late(const char *module, const std::string &symbol) {
  Dl_info core;
  dladdr(dlsym(RTLD_DEFAULT, "_ZN2cv13setNumThreadsEi"), &core);
  std::string path = core.dli_fname;
  path.replace(path.rfind("core"), std::strlen("core"), module);
  void *library = dlopen(path.c_str(), RTLD_LAZY);
  void *function = library ? dlsym(library, symbol.c_str()) : nullptr;
  if (!function) throw std::runtime_error(dlerror());
  return reinterpret_cast<Function *>(function);
}

// The members of such a module's class are virtual, so only its constructor has to be looked up.
template <class Class, class... Args>
void *construct(const char *mangled_class, const char *mangled_rest, const std::string &name, Args... args) {
  const std::string mangled_name = "C1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE";
  auto constructor = late<void(void *, const std::string &, Args...)>("videoio", mangled_class + mangled_name + mangled_rest);
  void *memory = operator new(sizeof(Class));
  constructor(memory, name, args...);
  std::unique_ptr<Class> made(static_cast<Class *>(memory));
  return made->isOpened() ? made.release() : nullptr;
}

matrix hand_over(cv::Mat mat) {
  if (mat.empty()) return {};
  if (mat.channels() >= 3) cv::cvtColor(mat, mat, mat.channels() == 3 ? cv::COLOR_BGR2RGB : cv::COLOR_BGRA2RGBA);
  auto *owner = new cv::Mat(mat.isContinuous() ? mat : mat.clone());
  return {owner->cols, owner->rows, owner->channels(), int(owner->elemSize1()), owner->data, owner};
}

}  // namespace

void release(matrix m) { delete static_cast<cv::Mat *>(m.owner); }

void use_calling_thread() { cv::setNumThreads(0); }

char *to_rgb(uint8_t *to, int w, int h, uint8_t *from, int rows, int channels, layout kind) {
  // OpenCV names a Bayer pattern by its second row and column, and cameras by the first.
  constexpr cv::ColorConversionCodes codes[] = {
      cv::COLOR_BGR2RGB,      cv::COLOR_BGRA2RGB,     cv::COLOR_RGBA2RGB,     cv::COLOR_YUV2RGB_UYVY,
      cv::COLOR_YUV2RGB_YUY2, cv::COLOR_YUV2RGB_NV12, cv::COLOR_YUV2RGB_NV21, cv::COLOR_BayerBG2RGB,
      cv::COLOR_BayerRG2RGB,  cv::COLOR_BayerGR2RGB,  cv::COLOR_BayerGB2RGB};
  return guarded([&] { cv::cvtColor(cv::Mat(rows, w, CV_8UC(channels), from), cv::Mat(h, w, CV_8UC3, to), codes[kind - BGR]); });
}

char *decode(matrix *out, uint8_t *data, int size, bool opaque) {
  return guarded([&] {
    static auto imdecode = late<cv::Mat(cv::InputArray, int)>("imgcodecs", "_ZN2cv8imdecodeERKNS_11_InputArrayEi");
    // Only the first mode obeys EXIF, and only the other keeps alpha.
    int mode = opaque ? cv::IMREAD_ANYCOLOR | cv::IMREAD_ANYDEPTH : cv::IMREAD_UNCHANGED;
    *out = hand_over(imdecode(cv::Mat(1, size, CV_8U, data), mode));
  });
}

char *cascade_open(void **cascade, const char *path) {
  return guarded([&] {
    auto loaded = std::make_unique<cv::CascadeClassifier>(path);
    if (loaded->empty()) throw std::runtime_error("it holds no cascade");
    *cascade = loaded.release();
  });
}

char *cascade_detect(matrix *boxes, void *cascade, uint8_t *grey, int w, int h, int min_px, int max_px, double step, int neighbours) {
  return guarded([&] {
    std::vector<cv::Rect> found;
    static_cast<cv::CascadeClassifier *>(cascade)->detectMultiScale(cv::Mat(h, w, CV_8U, grey), found, step, neighbours, 0,
                                                                    {min_px, min_px}, {max_px, max_px});
    *boxes = hand_over(cv::Mat(int(found.size()), 4, CV_32S, found.data()).clone());
  });
}

void cascade_close(void *cascade) { delete static_cast<cv::CascadeClassifier *>(cascade); }

char *capture_open(void **capture, const char *name, bool camera, int w, int h) {
  return guarded([&] {
    *capture = construct<cv::VideoCapture, int>("_ZN2cv12VideoCapture", "i", name, camera ? cv::CAP_V4L2 : cv::CAP_FFMPEG);
    if (auto *video = static_cast<cv::VideoCapture *>(*capture); video && camera) {
      video->set(cv::CAP_PROP_BUFFERSIZE, 2);  // A slow reader gets fresh frames, not a backlog.
      if (w > 0) {
        video->set(cv::CAP_PROP_FRAME_WIDTH, w);
        video->set(cv::CAP_PROP_FRAME_HEIGHT, h);
      }
    }
  });
}

char *capture_read(matrix *out, double *position_ms, void *capture) {
  return guarded([&] {
    cv::Mat frame;
    auto *video = static_cast<cv::VideoCapture *>(capture);
    if (video->read(frame)) *position_ms = video->get(cv::CAP_PROP_POS_MSEC);
    *out = hand_over(frame);
  });
}

capture_state capture_tell(void *capture) {
  auto *video = static_cast<cv::VideoCapture *>(capture);
  return {video->get(cv::CAP_PROP_FRAME_WIDTH), video->get(cv::CAP_PROP_FRAME_HEIGHT), video->get(cv::CAP_PROP_FPS)};
}

void capture_close(void *capture) { delete static_cast<cv::VideoCapture *>(capture); }

char *writer_open(void **writer, const char *path, const char *codec, double rate_hz, int w, int h) {
  return guarded([&] {
    int fourcc;
    std::memcpy(&fourcc, codec, sizeof fourcc);
    *writer = construct<cv::VideoWriter>("_ZN2cv11VideoWriter", "idNS_5Size_IiEEb", path, fourcc, rate_hz, cv::Size(w, h), true);
    if (!*writer) throw std::runtime_error(cv::format("OpenCV has no %s encoder for %d×%d", codec, w, h));
  });
}

char *writer_write(void *writer, uint8_t *rgb, int w, int h) {
  return guarded([&] {
    cv::Mat bgr;
    cv::cvtColor(cv::Mat(h, w, CV_8UC3, rgb), bgr, cv::COLOR_RGB2BGR);
    static_cast<cv::VideoWriter *>(writer)->write(bgr);
  });
}

void writer_close(void *writer) { delete static_cast<cv::VideoWriter *>(writer); }
