# Lets ccache serve a checkout in any folder, and files with a precompiled header. Needs $root.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
