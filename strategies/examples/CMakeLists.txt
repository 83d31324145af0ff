# Copy this folder to start a project of your own against an installed puzzlebench.
cmake_minimum_required(VERSION 3.22)
project(my_solvers LANGUAGES C CXX)

find_package(puzzlebench REQUIRED)
puzzlebench_add_plugin(example-c solver.c)
puzzlebench_add_plugin(example-cpp solver.cpp)
