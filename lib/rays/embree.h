// The parts of Embree that differ between its versions 3 and 4. Only the tracer includes this.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace n64opt::rays::embree {

// A `Context` goes with one query, and reaches its filter, which may be null. A struct that derives from it
// can carry more.

#if RTC_VERSION_MAJOR >= 4

using Context = RTCRayQueryContext;
inline constexpr RTCSceneFlags kAllowFilters = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

inline void intersect(RTCScene scene, RTCRayHit& query, Context& context, RTCFilterFunctionN filter) {
    rtcInitRayQueryContext(&context);
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
    arguments.context = &context;
    arguments.filter = filter;
    rtcIntersect1(scene, &query, &arguments);
}

inline bool isOccluded(RTCScene scene, RTCRay ray, Context& context, RTCFilterFunctionN filter) {
    rtcInitRayQueryContext(&context);
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
    arguments.context = &context;
    arguments.filter = filter;
    rtcOccluded1(scene, &ray, &arguments);
    return ray.tfar < 0;
}

#else

using Context = RTCIntersectContext;
inline constexpr RTCSceneFlags kAllowFilters = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

inline void intersect(RTCScene scene, RTCRayHit& query, Context& context, RTCFilterFunctionN filter) {
    rtcInitIntersectContext(&context);
    context.filter = filter;
    rtcIntersect1(scene, &context, &query);
}

inline bool isOccluded(RTCScene scene, RTCRay ray, Context& context, RTCFilterFunctionN filter) {
    rtcInitIntersectContext(&context);
    context.filter = filter;
    rtcOccluded1(scene, &context, &ray);
    return ray.tfar < 0;
}

#endif

}  // namespace n64opt::rays::embree
