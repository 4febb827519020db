/* A host in C, whose script prices an order. Give it the word `native` to run native code.
 *
 *     cc main.c $(pkg-config --cflags --libs sasl) */
#include <sasl/c_api.h>

#include <stdio.h>
#include <string.h>

typedef struct {
    saslvm_string name;
    int32_t count;
} Item;

static const char source[] = "double total(Item[] order) {\n"
                             "    assert(len(order) > 0, \"the order is empty\");\n"
                             "    double sum;\n"
                             "    for (int i = 0; i < len(order); ++i)\n"
                             "        sum += price(order[i].name) * order[i].count;\n"
                             "    return sum > 20 ? sum * 0.9 : sum;\n"
                             "}\n";

/* double price(string name) */
static const char* price(void* user, void* const* arguments, void* result) {
    (void)user;
    const saslvm_string* name = arguments[0];
    if (strcmp(name->data, "tea") == 0)
        *(double*)result = 3;
    else if (strcmp(name->data, "cake") == 0)
        *(double*)result = 4.5;
    else
        return "that is not on the menu";
    return NULL;
}

static void show_total(saslvm_function* total, saslvm_list order) {
    double sum = 0;
    saslvm_error* error = NULL;
    if (saslvm_call(total, (void*[]){&order}, &sum, &error) == SASLVM_OK)
        printf("total: %g\n", sum);
    else
        puts(saslvm_error_text(error));
    saslvm_error_free(error);
}

int main(int count, char** arguments) {
    saslvm_options options = {.max_steps = 100000};
    if (count > 1 && strcmp(arguments[1], "native") == 0) options.engine = SASLVM_ENGINE_NATIVE;

    saslvm_compiler* compiler = saslvm_compiler_new();
    saslvm_program* program = NULL;
    saslvm_instance* instance = NULL;
    saslvm_function* total = NULL;
    saslvm_error* error = NULL;
    /* SASLVM_OK is zero, so the first failure ends the chain. */
    const bool failed =
        saslvm_define_struct(compiler, "struct Item { string name; int count; };", &error)
        || saslvm_define_function(compiler, "double price(string name)", price, NULL, &error)
        || saslvm_compile(compiler, source, strlen(source), "order.sasl", &program, &error)
        || saslvm_instance_new(program, &options, &instance, &error)
        || saslvm_function_find(instance, "double total(Item[] order)", &total, &error);
    if (failed) {
        fprintf(stderr, "%s\n", saslvm_error_text(error));
    } else {
        const Item items[] = {{{"tea", 3}, 4}, {{"cake", 4}, 4}};
        show_total(total, (saslvm_list){items, 2});
        show_total(total, (saslvm_list){NULL, 0});
    }

    saslvm_error_free(error);
    saslvm_function_free(total);
    saslvm_instance_free(instance);
    saslvm_program_free(program);
    saslvm_compiler_free(compiler);
    return failed;
}
