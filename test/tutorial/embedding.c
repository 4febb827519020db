/* The C of docs/embedding.md. */
#include <sasl/c_api.h>

#include <stdio.h>
#include <string.h>

static const char* halve(void* user, void* const* arguments, void* result) {
    (void)user;
    const int whole = *(const int*)arguments[0];
    if (whole % 2 != 0) return "that is odd"; /* stops the script */
    *(int*)result = whole / 2;
    return NULL;
}

int main(void) {
    const char* source = "float damage(float base, int level) { return base * halve(level); }";
    float base = 1.5F;
    int level = 6;
    float result = 0;

    saslvm_compiler* compiler = saslvm_compiler_new();
    saslvm_program* program = NULL;
    saslvm_instance* instance = NULL;
    saslvm_function* damage = NULL;
    saslvm_error* error = NULL;
    if (saslvm_define_function(compiler, "int halve(int whole)", halve, NULL, &error)
        || saslvm_compile(compiler, source, strlen(source), "rules.sasl", &program, &error)
        || saslvm_instance_new(program, NULL, &instance, &error)
        || saslvm_function_find(instance, "float damage(float base, int level)", &damage, &error)
        || saslvm_call(damage, (void*[]){&base, &level}, &result, &error))
        puts(saslvm_error_text(error));
    else
        printf("%g\n", result); /* 4.5 */

    saslvm_error_free(error);
    saslvm_function_free(damage);
    saslvm_instance_free(instance);
    saslvm_program_free(program);
    saslvm_compiler_free(compiler);
}
