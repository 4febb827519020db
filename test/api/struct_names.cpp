// Structs that differ only in name are different types.
#include "test/api/hosting.hpp"

namespace {

struct Tower {
    int id;
};
struct Enemy {
    int id;
};

} // namespace

template <>
inline constexpr auto sasl::describe<Tower> =
    sasl::structure("Tower", sasl::field("id", &Tower::id));
template <>
inline constexpr auto sasl::describe<Enemy> =
    sasl::structure("Enemy", sasl::field("id", &Enemy::id));

using namespace sasl;
using namespace sasl::test;

SASL_ENGINE_TEST(a_struct_binds_only_to_its_namesake) {
    Instance script(Compiler().compile(R"(
        struct Tower { int id; };
        struct Enemy { int id; };
        int died(Enemy e) { return -e.id; }
        int died(Tower t) { return t.id; }
        int count(Enemy[] all) { return len(all); }
        Enemy boss = {9};
        boss)"),
                    options);
    BOOST_TEST(script.function<int(Tower)>("died")({3}) == 3);
    BOOST_TEST(script.function<int(Enemy)>("died")({3}) == -3);
    BOOST_TEST(script.get<Enemy>("boss").id == 9);
    const std::vector<std::function<void()>> mistakes{
        [&] { std::ignore = script.function<int(std::vector<Tower>)>("count"); },
        [&] { std::ignore = script.get<Tower>("boss"); }, [&] { script.set("boss", Tower{1}); },
        [&] { script.run<Tower>(); }};
    for (const auto& mistake : mistakes)
        BOOST_TEST(
            message_of<BindError>(mistake).ends_with("the host's and the script's the same"));
}

SASL_ENGINE_TEST(host_functions_overload_on_a_structs_name) {
    Compiler compiler;
    compiler.define("died", [](Tower tower) { return tower.id; });
    compiler.define("died", [](Enemy enemy) { return 10 * enemy.id; });
    BOOST_TEST(compiler.eval<int>("Tower t = {1}; Enemy e = {2}; died(t) + died(e)", {}, options)
               == 21);
    BOOST_TEST((type_of<Tower>() != type_of<Enemy>()));
}
