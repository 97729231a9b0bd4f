// cuBLAS, cuSPARSE, cuFFT and cuRAND. A workspace has no role, as a call may not touch it.

#include "flow/known/known_functions.hpp"

namespace hstdev::audit {

std::span<const known_function> cuda_library_functions() {
  using enum argument;
  constexpr argument h = handle;
  constexpr argument in = gpu_reads;
  constexpr argument out = gpu_writes;
  constexpr argument batch = gpu_matrices;
  static const std::vector<known_function> rows{
      {"cublasCreate cusparseCreate curandCreateGeneratorHost", {new_host_handle}},
      {"curandCreateGenerator", {new_gpu_handle}},
      {"cu{blas,sparse}SetPointerMode", {h, mode}},
      {"cu{blas,sparse}Get{PointerMode,Stream,Version} cublasGetMathMode", {_, sets}},
      {"cu{blas,sparse,fft}{Destroy,SetStream} cublasSet{MathMode,AtomicsMode,Workspace} "
       "cublasGetStatusString cusparseGetErrorString curandDestroyGenerator "
       "curandSet{Stream,PseudoRandomGeneratorSeed,GeneratorOffset,"
       "QuasiRandomGeneratorDimensions}"},

      // cuBLAS: copies, and levels 1, 2 and 3.
      {"cublasSetVector{,Async}", {_, _, cuda_source, _, device_target}},
      {"cublasGetVector{,Async}", {_, _, device_source, _, cuda_target}},
      {"cublasSetMatrix{,Async}", {_, _, _, cuda_source, _, device_target}},
      {"cublasGetMatrix{,Async}", {_, _, _, device_source, _, cuda_target}},

      {"cublas{S,D,Sc,Dz}{nrm2,asum} cublasI{s,d,c,z}a{max,min}", {h, _, in, _, result}},
      {"cublas{Nrm2,Asum,Iamax,Iamin}Ex", {h, _, in, _, _, result}},
      {"cublas{S,D}dot cublas{C,Z}dot{u,c}", {h, _, in, _, in, _, result}},
      {"cublasDot{,c}Ex", {h, _, in, _, _, in, _, _, result}},
      {"cublas{S,D,C,Cs,Z,Zd}scal", {h, _, scalar, out}},
      {"cublasScalEx", {h, _, scalar, _, out}},
      {"cublas{S,D,C,Z}axpy", {h, _, scalar, in, _, out}},
      {"cublasAxpyEx", {h, _, scalar, _, in, _, _, out}},
      {"cublas{S,D,C,Z}copy", {h, _, in, _, out}},
      {"cublasCopyEx", {h, _, in, _, _, out}},
      {"cublas{S,D,C,Z}swap", {h, _, out, _, out}},
      {"cublasSwapEx", {h, _, out, _, _, out}},
      {"cublas{S,D,C,Cs,Z,Zd}rot", {h, _, out, _, out, _, scalar, scalar}},
      {"cublasRotEx", {h, _, out, _, _, out, _, _, scalar, scalar}},
      {"cublas{S,D}rotm", {h, _, out, _, out, _, scalar}},

      {"cublas{S,D,C,Z}gemv cublas{S,D}sbmv cublas{C,Z}hbmv",
       {h, _, _, _, scalar, in, _, in, _, scalar, out}},
      {"cublas{S,D,C,Z}gbmv", {h, _, _, _, _, _, scalar, in, _, in, _, scalar, out}},
      {"cublas{S,D,C,Z}tr{mv,sv}", {h, _, _, _, _, in, _, out}},
      {"cublas{S,D,C,Z}tb{mv,sv}", {h, _, _, _, _, _, in, _, out}},
      {"cublas{S,D,C,Z}tp{mv,sv}", {h, _, _, _, _, in, out}},
      {"cublas{S,D,C,Z}symv cublas{C,Z}hemv", {h, _, _, scalar, in, _, in, _, scalar, out}},
      {"cublas{S,D}spmv cublas{C,Z}hpmv", {h, _, _, scalar, in, in, _, scalar, out}},
      {"cublas{S,D}ger cublas{C,Z}{geru,gerc,her2} cublas{S,D,C,Z}syr2",
       {h, _, _, scalar, in, _, in, _, out}},
      {"cublas{S,D}spr2 cublas{C,Z}hpr2", {h, _, _, scalar, in, _, in, _, out}},
      {"cublas{S,D,C,Z}syr cublas{C,Z}{her,hpr} cublas{S,D}spr", {h, _, _, scalar, in, _, out}},
      {"cublas{S,D,C,Z,HSH,HSS,TST,TSS}gemvBatched",
       {h, _, _, _, scalar, batch, _, batch, _, scalar, batch}},
      {"cublas{S,D,C,Z,HSH,HSS,TST,TSS}gemvStridedBatched",
       {h, _, _, _, scalar, in, _, _, in, _, _, scalar, out}},

      {"cublas{H,S,D,C,Z}gemm cublas{C,Z}gemm3m",
       {h, _, _, _, _, _, scalar, in, _, in, _, scalar, out}},
      {"cublas{Sgemm,Cgemm,Cgemm3m,Gemm}Ex "
       "cublas{Hgemm,Sgemm,Dgemm,Cgemm,Cgemm3m,Zgemm}StridedBatched",
       {h, _, _, _, _, _, scalar, in, _, _, in, _, _, scalar, out}},
      {"cublasGemmStridedBatchedEx",
       {h, _, _, _, _, _, scalar, in, _, _, _, in, _, _, _, scalar, out}},
      {"cublas{Hgemm,Sgemm,Dgemm,Cgemm,Cgemm3m,Zgemm}Batched",
       {h, _, _, _, _, _, scalar, batch, _, batch, _, scalar, batch}},
      {"cublasGemmBatchedEx", {h, _, _, _, _, _, scalar, batch, _, _, batch, _, _, scalar, batch}},
      {"cublas{S,D,C,Z}syrk cublas{C,Z}herk", {h, _, _, _, _, scalar, in, _, scalar, out}},
      {"cublasC{syrk,herk}{,3m}Ex", {h, _, _, _, _, scalar, in, _, _, scalar, out}},
      {"cublas{S,D,C,Z}{syr2k,syrkx,symm} cublas{C,Z}{her2k,herkx,hemm}",
       {h, _, _, _, _, scalar, in, _, in, _, scalar, out}},
      {"cublas{S,D,C,Z}trsm", {h, _, _, _, _, _, _, scalar, in, _, out}},
      {"cublas{S,D,C,Z}trsmBatched", {h, _, _, _, _, _, _, scalar, batch, _, batch}},
      {"cublas{S,D,C,Z}trmm", {h, _, _, _, _, _, _, scalar, in, _, in, _, out}},
      // With a factor of 0 it does not read that matrix.
      {"cublas{S,D,C,Z}geam", {h, _, _, _, _, scalar, _, _, scalar, _, _, out}},
      {"cublas{S,D,C,Z}dgmm", {h, _, _, _, in, _, in, _, out}},
      {"cublas{S,D,C,Z}tpttr", {h, _, _, in, out}},
      {"cublas{S,D,C,Z}trttp", {h, _, _, in, _, out}},
      {"cublas{S,D,C,Z}getrfBatched", {h, _, batch, _, out, out}},
      {"cublas{S,D,C,Z}getriBatched", {h, _, batch, _, in, batch, _, out}},
      {"cublas{S,D,C,Z}getrsBatched", {h, _, _, _, batch, _, in, batch, _, sets}},
      {"cublas{S,D,C,Z}matinvBatched", {h, _, batch, _, batch, _, out}},
      {"cublas{S,D,C,Z}geqrfBatched", {h, _, _, batch, _, batch, sets}},
      {"cublas{S,D,C,Z}gelsBatched", {h, _, _, _, _, batch, _, batch, _, sets, out}},

      // cuSPARSE: the generic interface.
      {"cusparseCreate{,Const}DnVec", {new_descriptor, _, described}},
      {"cusparseCreate{,Const}DnMat", {new_descriptor, _, _, _, described}},
      {"cusparseCreate{,Const}SpVec", {new_descriptor, _, _, described, described}},
      {"cusparseCreate{,Const}{Csr,Csc,Coo}",
       {new_descriptor, _, _, _, described, described, described}},
      {"cusparseCreate{,Const}BlockedEll", {new_descriptor, _, _, _, _, described, described}},
      {"cusparseCreate{,Const}{Bsr,SlicedEll}",
       {new_descriptor, _, _, _, _, _, described, described, described}},
      {"cusparseAxpby", {h, scalar, descriptor, scalar, descriptor}},
      {"cusparse{Gather,Scatter,SparseToDense,DenseToSparse_convert}", {h, descriptor, descriptor}},
      {"cusparseRot", {h, scalar, scalar, descriptor, descriptor}},
      {"cusparseSpVV", {h, _, descriptor, descriptor, result}},
      {"cusparseSpMV", {h, _, scalar, descriptor, descriptor, scalar, descriptor}},
      {"cusparseSpSV_solve", {h, _, scalar, descriptor, descriptor, descriptor}},
      {"cusparseSpSM_solve", {h, _, _, scalar, descriptor, descriptor, descriptor}},
      {"cusparse{SpMM,SDDMM,SpGEMM_copy}",
       {h, _, _, scalar, descriptor, descriptor, scalar, descriptor}},
      {"cusparseSpVV_bufferSize", {h, _, _, _, _, _, sets}},
      {"cusparseSpMV_bufferSize cusparseSpSV_bufferSize", {h, _, _, _, _, _, _, _, _, sets}},
      {"cusparse{SpMM,SDDMM,SpSM}_bufferSize", {h, _, _, _, _, _, _, _, _, _, sets}},
      {"cusparseCreateMatDescr cusparse{SpSV,SpSM,SpGEMM}_createDescr", {sets}},
      {"cusparse{SpMV,SpMM,SDDMM}_preprocess cusparse{SpSV,SpSM}_analysis "
       "cusparseDestroy{DnVec,DnMat,SpVec,SpMat,MatDescr} cusparse{SpSV,SpSM,SpGEMM}_destroyDescr "
       "cusparseSetMat{Type,FillMode,DiagType,IndexBase} cusparseSpMatSetAttribute"},

      // cuSPARSE: the interface with a letter for the type.
      {"cusparse{S,D,C,Z}gemvi", {h, _, _, _, scalar, in, _, _, in, in, scalar, out}},
      {"cusparse{S,D,C,Z}bsrmv", {h, _, _, _, _, _, scalar, _, in, in, in, _, in, scalar, out}},
      {"cusparse{S,D,C,Z}bsrmm",
       {h, _, _, _, _, _, _, _, scalar, _, in, in, in, _, in, _, scalar, out}},
      {"cusparse{S,D,C,Z}csr{ilu,ic}02{,_analysis}", {h, _, _, _, out, in, in}},
      {"cusparse{S,D,C,Z}bsr{ilu,ic}02{,_analysis}", {h, _, _, _, _, out, in, in}},
      {"cusparse{S,D,C,Z}gtsv2{,_nopivot}", {h, _, _, in, in, in, out}},
      {"cusparse{S,D,C,Z}gtsv2StridedBatch", {h, _, in, in, in, out}},
      {"cusparse{S,D,C,Z}gtsvInterleavedBatch", {h, _, _, out, out, out, out}},
      {"cusparse{S,D,C,Z}gpsvInterleavedBatch", {h, _, _, out, out, out, out, out, out}},
      {"cusparse{S,D,C,Z}csrgeam2",
       {h, _, _, scalar, _, _, in, in, in, scalar, _, _, in, in, in, _, out, out, out}},
      {"cusparse{S,D,C,Z}nnz", {h, _, _, _, _, in, _, out, result}},
      {"cusparseX{coo2csr,csr2coo}", {h, in, _, _, out}},
      {"cusparse{S,D,C,Z}{csr2bsr,bsr2csr}", {h, _, _, _, _, in, in, in, _, _, out, out, out}},
      {"cusparseCsr2cscEx2", {h, _, _, _, _, in, in, _, out, out}},
      {"cusparseCreateIdentityPermutation", {h, _, out}},
      {"cusparseXcoosortBy{Row,Column}", {h, _, _, _, out, out, out}},
      {"cusparseXcs{r,c}sort", {h, _, _, _, _, in, out, out}},

      {"cufftExec{C2C,R2C,C2R,Z2Z,D2Z,Z2D} cufftXtExec", {_, in, out}},
      {"cufftPlan{1d,2d,3d,Many} cufftCreate", {sets}},

      {"curandGenerate{,LongLong,Poisson} curandGenerate{Uniform,Normal,LogNormal}{,Double}",
       {h, output}},
  };
  return rows;
}

}  // namespace hstdev::audit
