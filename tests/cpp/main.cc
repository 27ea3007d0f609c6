#define BOOST_TEST_MODULE gpudsp
#include <boost/test/included/unit_test.hpp>
