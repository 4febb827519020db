// Written by `./dev pairs`. Each has its share of all going on from one step to the next.
pair_up<"moves"_family, "moves"_family>(table); // 6.51%
pair_up<"int sums on slots"_family, "calls"_family>(table); // 1.61%
pair_up<"bool writes"_family, "counting by slots"_family>(table); // 1.63%
pair_up<"moves"_family, "calls"_family>(table); // 0.84%
pair_up<"lengths"_family, "counting to results"_family>(table); // 0.79%
pair_up<"double arithmetic on results"_family, "counting"_family>(table); // 1.32%
pair_up<"int sums on slots"_family, "counting to results"_family>(table); // 0.85%
pair_up<"hashing on results"_family, "hashing on results"_family>(table); // 1.66%
pair_up<"double results written"_family, "counting"_family>(table); // 1.08%
pair_up<"double arithmetic on results"_family, "ends of formulas"_family>(table); // 0.66%
pair_up<"appends"_family, "appended writes"_family>(table); // 0.56%
pair_up<"int sums on results"_family, "returns of results"_family>(table); // 0.74%
pair_up<"int sums on slots"_family, "int reads at results"_family>(table); // 1.15%
pair_up<"int tests on slots"_family, "other returns"_family>(table); // 1.57%
pair_up<"double reads"_family, "double arithmetic on results"_family>(table); // 1.53%
pair_up<"bool reads"_family, "bool tests"_family>(table); // 0.90%
pair_up<"int reads at results"_family, "int repeats"_family>(table); // 1.15%
pair_up<"square roots"_family, "double arithmetic on results"_family>(table); // 0.59%
pair_up<"int reads"_family, "int reads"_family>(table); // 0.80%
pair_up<"double chains"_family, "ends of formulas"_family>(table); // 0.98%
pair_up<"double quotients"_family, "returns of results"_family>(table); // 0.45%
pair_up<"double reads"_family, "double reads"_family>(table); // 1.08%
pair_up<"double arithmetic on results"_family, "double results written"_family>(table); // 1.08%
pair_up<"double products added"_family, "square roots"_family>(table); // 0.33%
pair_up<"double arithmetic on results"_family, "double tests"_family>(table); // 0.71%
pair_up<"double arithmetic on slots"_family, "double arithmetic on results"_family>(table); // 1.04%
pair_up<"double quotients"_family, "double products added"_family>(table); // 0.33%
pair_up<"int fields"_family, "counting to results"_family>(table); // 0.29%
pair_up<"double arithmetic on slots"_family, "ends of formulas"_family>(table); // 0.33%
pair_up<"float arithmetic on slots"_family, "float arithmetic on slots"_family>(table); // 0.93%
pair_up<"int sums on slots"_family, "moves"_family>(table); // 0.57%
pair_up<"int reads"_family, "int results written"_family>(table); // 0.71%
pair_up<"int bits on slots"_family, "appends"_family>(table); // 0.27%
pair_up<"int writes"_family, "int sums on slots"_family>(table); // 0.70%
pair_up<"double arithmetic on results"_family, "double quotients"_family>(table); // 0.46%
pair_up<"float arithmetic on slots"_family, "float products added"_family>(table); // 0.35%
pair_up<"int reads"_family, "int tests on results"_family>(table); // 0.88%
pair_up<"double arithmetic on slots"_family, "double arithmetic on slots"_family>(table); // 0.73%
pair_up<"double arithmetic on slots"_family, "double products added"_family>(table); // 0.33%
pair_up<"int reads"_family, "int bits on results"_family>(table); // 0.27%
pair_up<"int sums on slots"_family, "int sums on slots"_family>(table); // 0.32%
pair_up<"rows"_family, "calls"_family>(table); // 0.20%
pair_up<"int sums on slots"_family, "int tests on results"_family>(table); // 0.63%
pair_up<"counting to results"_family, "int sums on slots"_family>(table); // 0.23%
pair_up<"double arithmetic on slots"_family, "double quotients"_family>(table); // 0.33%
pair_up<"other returns"_family, "int sums on slots"_family>(table); // 0.28%
pair_up<"int fields"_family, "hashing on results"_family>(table); // 0.24%
pair_up<"counting"_family, "other returns"_family>(table); // 0.24%
pair_up<"int results written"_family, "int writes"_family>(table); // 0.71%
pair_up<"int tests on results"_family, "int reads"_family>(table); // 0.60%
pair_up<"moves"_family, "int tests on results"_family>(table); // 0.64%
pair_up<"int fields"_family, "int fields"_family>(table); // 0.14%
pair_up<"float reads"_family, "float tests"_family>(table); // 0.32%
pair_up<"int bits on results"_family, "int tests on results"_family>(table); // 0.28%
pair_up<"int repeats"_family, "other returns"_family>(table); // 0.28%
pair_up<"hashing on results"_family, "int fields"_family>(table); // 0.18%
pair_up<"appended writes"_family, "lengths"_family>(table); // 0.14%
pair_up<"float arithmetic on results"_family, "returns of results"_family>(table); // 0.23%
pair_up<"rows"_family, "rows"_family>(table); // 0.20%
pair_up<"float arithmetic on slots"_family, "square roots"_family>(table); // 0.18%
pair_up<"double chains"_family, "counting"_family>(table); // 0.69%
pair_up<"int reads"_family, "appends"_family>(table); // 0.14%
pair_up<"int tests on results"_family, "int sums on slots"_family>(table); // 0.35%
pair_up<"int reads"_family, "int sums on results"_family>(table); // 0.19%
pair_up<"moves"_family, "int repeats"_family>(table); // 0.28%
pair_up<"float arithmetic on slots"_family, "int sums on slots"_family>(table); // 0.23%
pair_up<"int sums on results"_family, "lengths"_family>(table); // 0.14%
pair_up<"moves"_family, "lengths"_family>(table); // 0.17%
pair_up<"int fields"_family, "int results written"_family>(table); // 0.14%
pair_up<"appended writes"_family, "counting"_family>(table); // 0.09%
pair_up<"float products added"_family, "float tests"_family>(table); // 0.10%
pair_up<"bool tests"_family, "int sums on slots"_family>(table); // 0.09%
pair_up<"rows"_family, "moves"_family>(table); // 0.13%
pair_up<"counting"_family, "counting"_family>(table); // 0.08%
pair_up<"bool tests"_family, "jumps"_family>(table); // 0.05%
pair_up<"double chains"_family, "square roots"_family>(table); // 0.26%
pair_up<"lengths"_family, "int tests on results"_family>(table); // 0.15%
pair_up<"int repeats"_family, "int reads"_family>(table); // 0.14%
pair_up<"int bits on results"_family, "lengths"_family>(table); // 0.06%
pair_up<"int sums on slots"_family, "counting"_family>(table); // 0.08%
pair_up<"int sums on results"_family, "int bits on results"_family>(table); // 0.07%
pair_up<"int tests on slots"_family, "int reads"_family>(table); // 0.20%
pair_up<"bytes"_family, "int sums on results"_family>(table); // 0.06%
pair_up<"counting to results"_family, "moves"_family>(table); // 0.07%
pair_up<"double chains"_family, "double quotients"_family>(table); // 0.33%
pair_up<"int fields"_family, "int tests on results"_family>(table); // 0.11%
pair_up<"double chains"_family, "double arithmetic on results"_family>(table); // 0.69%
pair_up<"double arithmetic on results"_family, "double chains"_family>(table); // 0.69%
pair_up<"appended writes"_family, "int fields"_family>(table); // 0.05%
