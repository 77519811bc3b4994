isotick_builds_on(isotick::replay)
isotick_library(net SOURCES src/net PUBLIC isotick::replay PRIVATE fmt::fmt)
target_compile_definitions(isotick_net PRIVATE $<$<PLATFORM_ID:Windows>:_CRT_RAND_S>)

isotick_require(Boost libboost-dev 1.74)
isotick_require(OpenSSL libssl-dev 3.0)
find_package(Threads REQUIRED)

isotick_library(tcp
  SOURCES src/tcp
  PUBLIC isotick::net
  PRIVATE fmt::fmt $<BUILD_INTERFACE:Boost::headers> OpenSSL::SSL Threads::Threads
          "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")
