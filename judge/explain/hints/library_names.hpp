#pragma once

// The names that beginners use without the header or import that they need.

#include <string_view>

namespace judge::explain {

struct LibraryNames {
    std::string_view home;  // a header without the "c" or ".h" of C's, or a package
    std::string_view next;  // what follows a real use, and not a variable of the same name
    std::string_view names;
};

constexpr LibraryNames kCppNames[] = {
    {"iostream", "", "cin cout cerr endl"},
    {"string", "", "string"},
    {"string", "(", "getline to_string stoi stoll"},
    {"sstream", "", "stringstream istringstream ostringstream"},
    {"iomanip", "(", "setw setprecision setfill"},
    {"vector", "<", "vector"},
    {"array", "<", "array"},
    {"list", "<", "list"},
    {"deque", "<", "deque"},
    {"queue", "<", "queue priority_queue"},
    {"stack", "<", "stack"},
    {"map", "<", "map multimap"},
    {"set", "<", "set multiset"},
    {"unordered_map", "<", "unordered_map"},
    {"unordered_set", "<", "unordered_set"},
    {"bitset", "<", "bitset"},
    {"tuple", "<", "tuple"},
    {"tuple", "(", "tie make_tuple"},
    {"utility", "<", "pair"},
    {"utility", "(", "make_pair swap"},
    {"functional", "<", "function greater"},
    {"limits", "<", "numeric_limits"},
    {"numeric", "(", "accumulate iota"},
    {"algorithm", "(",
     "sort stable_sort reverse min max min_element max_element lower_bound upper_bound "
     "next_permutation unique"},
};

constexpr LibraryNames kCNames[] = {
    {"limits", "", "INT_MAX INT_MIN UINT_MAX LONG_MAX LLONG_MAX LLONG_MIN"},
    {"string", "(", "memset memcpy strlen strcmp strcpy"},
    {"stdio", "(", "printf scanf puts getchar putchar"},
    {"stdlib", "(", "malloc calloc free exit qsort"},
    {"math", "(", "sqrt pow floor ceil fabs"},
    {"assert", "(", "assert"},
    {"stdbool", "", "bool true false"},
};

constexpr LibraryNames kJavaNames[] = {
    {"java.util", "",
     "Scanner List ArrayList LinkedList Queue Deque ArrayDeque PriorityQueue Stack Map HashMap "
     "TreeMap Set HashSet TreeSet Arrays Collections Comparator StringTokenizer"},
    {"java.io", "",
     "BufferedReader InputStreamReader BufferedWriter OutputStreamWriter PrintWriter "
     "StreamTokenizer IOException"},
    {"java.math", "", "BigInteger BigDecimal"},
};

struct WindowsName {
    std::string_view name;
    std::string_view instead;  // empty if it can just go
};

constexpr WindowsName kWindowsNames[] = {
    {"scanf_s", "scanf"}, {"sscanf_s", "sscanf"}, {"printf_s", "printf"}, {"sprintf_s", "snprintf"},
    {"gets_s", "fgets"},  {"strcpy_s", "strcpy"}, {"strcat_s", "strcat"}, {"__int64", "long long"},
    {"_tmain", "main"},   {"_TCHAR", "char"},     {"_getch", ""},         {"getch", ""},
    {"Sleep", ""},
};

constexpr std::string_view kWindowsHeaders = "conio.h windows.h stdafx.h pch.h tchar.h io.h";

}  // namespace judge::explain
