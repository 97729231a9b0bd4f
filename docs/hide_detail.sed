# Doxygen reads the headers through this, so that no public signature shows a name from `detail`.
s/detail::side_mdspan<[^>]*>/cuda::std::mdspan/
s/detail::stream_handle/cudaStream_t/
s/detail::invoke_any/std::invoke/
s/, \(detail::nothing... None\|None... ..none..\)//
s/detail::has_less/class/
s/detail::stl::/std::/g
s/requires detail::not_a_stream<Out>//
s/\[\[maybe_unused\]\] //g
s/^inline void(check)/inline void check/
s/HSTDEV_DETAIL_CALLER_\(FILE\|LINE\)()/__builtin_\1()/
s/^\( *\)HSTDEV_UNCHECKED$//
# Links to the manual go to the ids that anchors.awk gives.
s/](docs\/audit\/\([a-z]*\)\.md)/](@ref page_audit_\1)/
s/](docs\/\([a-z]*\)\.md)/](@ref page_\1)/
s/](docs\/\([a-z]*\)\.md#\([a-z]*\))/](@ref page_\1__\2)/
