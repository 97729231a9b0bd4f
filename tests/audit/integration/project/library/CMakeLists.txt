# The audit is asked for in another folder, by an alias, and before the target has its source.
add_library(late OBJECT)
add_library(mine::late ALIAS late)
hstdev_audit(mine::late)
target_sources(late PRIVATE ../fault.cu)
