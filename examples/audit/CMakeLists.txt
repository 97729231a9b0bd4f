# Plain CUDA under the audit. This is a project of its own, for an installed hstdev.
cmake_minimum_required(VERSION 3.25)
project(areas LANGUAGES CUDA)
find_package(hstdev CONFIG REQUIRED)

add_executable(app main.cu)
hstdev_audit(app)
