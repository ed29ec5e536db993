vesseld_require(sqlite3 sqlite3.h libsqlite3-dev)
vesseld_require(nettle nettle/sha2.h nettle-dev)

vesseld_layer(storage)
vesseld_embed(vesseld_storage SQLITE_MIGRATIONS sql/migrations/*.sql)
target_link_libraries(vesseld_storage PUBLIC vesseld_schema PRIVATE system::sqlite3 system::nettle)
